// Plan::split_batch equals Plan::split, on each path.
#include "proofs/complete/each_count.hpp"
#include "proofs/split_properties.hpp"

#include <utility>

namespace aliquot::proofs {

// Lengths 0 to 17 give the widest path no, one and two full vectors, and every tail with and without a vector.
constexpr std::size_t longest_batch = 17;

// Arbitrary amounts, with the parts that Plan::split gives each.
template <std::size_t Count>
class Payments {
public:
    Payments() {
        for (std::size_t payment = 0; payment < longest_batch; ++payment) {
            expected_[payment] = checked_split<Count>(plan_, amounts_[payment]);
        }
    }

    // Splits the first `Length` amounts, on the given path if there is one. The buffers are objects of exactly the
    // right size, so any access past either end fails the proof.
    template <std::size_t Length, class... Path>
    void check_batch(Path... path) const {
        std::array<std::int64_t, Length> amounts;
        std::array<std::int64_t, Count * Length> parts;
        for (std::size_t payment = 0; payment < Length; ++payment) {
            amounts[payment] = amounts_[payment];
        }
        for (std::int64_t& part : parts) {
            part = old_content_;
        }
        assay::check(plan_.split_batch(amounts, parts, path...) == Status::ok);
        if constexpr (Length > 0) {
            for (std::size_t payment = 0; payment < Length; ++payment) {
                for (std::size_t recipient = 0; recipient < Count; ++recipient) {
                    assay::check(parts[recipient * Length + payment] == expected_[payment][recipient]);
                }
            }
        }
    }

private:
    Plan plan_ = checked_plan(any_valid_shares<Count>());
    std::array<std::int64_t, longest_batch> amounts_ = assay::any<std::array<std::int64_t, longest_batch>>();
    std::int64_t old_content_ = assay::any<std::int64_t>();
    std::array<std::array<std::int64_t, Count>, longest_batch> expected_;
};

template <BatchPath Path>
struct On {
    template <std::size_t Count>
    static void batch_equals_split() {
        assay::assume(is_available(Path));
        assay::cover(best_batch_path() == Path);
        const Payments<Count> payments;
        [&]<std::size_t... Length>(std::index_sequence<Length...>) {
            (payments.template check_batch<Length>(Path), ...);
        }(std::make_index_sequence<longest_batch + 1>{});
    }
};

#define ALIQUOT_BATCH_PROOFS(path)                                                                          \
    ALIQUOT_PROOFS_AT(proof_complete_batch_##path, On<BatchPath::path>::batch_equals_split, 01, 02, 03, 08) \
    ALIQUOT_PROOF_AT(proof_complete_batch_##path, On<BatchPath::path>::batch_equals_split, 32)

ALIQUOT_BATCH_PROOFS(avx512)
ALIQUOT_BATCH_PROOFS(avx2)
ALIQUOT_BATCH_PROOFS(portable)

// The call that chooses its own path, on every processor.
ASSAY_PROOF(proof_complete_batch_dispatch) {
    Payments<3>().check_batch<9>();
    assay::cover(best_batch_path() == BatchPath::avx512);
    assay::cover(best_batch_path() == BatchPath::avx2);
    assay::cover(best_batch_path() == BatchPath::portable);
}

} // namespace aliquot::proofs
