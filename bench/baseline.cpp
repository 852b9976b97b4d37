#include "baseline.hpp"

#include <aliquot/shares.hpp>

#include <boost/multiprecision/cpp_int.hpp>

namespace aliquot::bench {
namespace {

bool checked_part(Amount amount, std::uint32_t share, Amount& part) {
    Amount from_quotient = 0;
    Amount from_remainder = 0;
    return !__builtin_mul_overflow(amount / total_shares, Amount{share}, &from_quotient) &&
           !__builtin_mul_overflow(amount % total_shares, Amount{share}, &from_remainder) &&
           !__builtin_add_overflow(from_quotient, from_remainder / total_shares, &part);
}

bool boost_part(Amount amount, std::uint32_t share, Amount& part) {
    part = static_cast<Amount>(boost::multiprecision::int256_t(amount) * share / total_shares);
    return true;
}

template <auto ComputePart>
bool split_with(Amount amount, std::span<const std::uint32_t> shares, std::span<Amount> parts) {
    if (parts.size() != shares.size()) {
        return false;
    }
    Amount unpaid = amount;
    for (std::size_t recipient = 0; recipient + 1 < shares.size(); ++recipient) {
        Amount part = 0;
        if (!ComputePart(amount, shares[recipient], part) || __builtin_sub_overflow(unpaid, part, &unpaid)) {
            return false;
        }
        parts[recipient] = part;
    }
    parts.back() = unpaid;
    return true;
}

} // namespace

bool baseline_split(Amount amount, std::span<const std::uint32_t> shares, std::span<Amount> parts) {
    return split_with<checked_part>(amount, shares, parts);
}

bool baseline_validate_and_split(Amount amount, std::span<const std::uint32_t> shares, std::span<Amount> parts) {
    return validate_shares(shares) == Status::ok && baseline_split(amount, shares, parts);
}

bool boost_split(Amount amount, std::span<const std::uint32_t> shares, std::span<Amount> parts) {
    return split_with<boost_part>(amount, shares, parts);
}

} // namespace aliquot::bench
