// Bucket counts, hashes, and so the order of an unordered container.
#include "observe.hpp"

#include <string_view>
#include <unordered_set>

namespace {

using Policy = std::__detail::_Prime_rehash_policy;

void observe_bucket_counts() {
    const Policy policy;
    for (std::size_t wanted = 0; wanted < 20; ++wanted) {
        observe(policy._M_next_bkt(wanted));
        observe(policy._M_state());
    }
    for (std::size_t count = 20; count < 1'000'000; ++count) {
        count = policy._M_next_bkt(count);
        observe(count, policy._M_next_bkt(count));
    }
}

void observe_growth(float load_factor) {
    Policy policy(load_factor);
    for (int round = 0; round < 60; ++round) {
        policy._M_reset(random_below(3) * 8UL);
        const std::size_t buckets = 1 + random_below(40);
        const std::size_t elements = random_below(40);
        const auto [grows, count] = policy._M_need_rehash(buckets, elements, random_below(3));
        observe(grows, count, policy._M_state());
    }
}

void observe_order() {
    std::unordered_set<unsigned> values;
    for (int round = 0; round < 70; ++round) {
        values.insert(random_below(1000));
        observe(values.bucket_count());
    }
    for (const unsigned value : values) observe(value);
}

} // namespace

void exercise() {
    observe_bucket_counts();
    for (const float load_factor : {1.0F, 0.3F, 0.75F, 2.5F}) observe_growth(load_factor);
    observe_order();
    char bytes[26];
    for (char& byte : bytes) byte = char(random_below(256));
    for (std::size_t size = 0; size < sizeof bytes; ++size) observe(std::hash<std::string_view>()({bytes + 1, size}));
}
