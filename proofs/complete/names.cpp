// Each rule and each status has a text of its own, and every other number has one that says so.
#include <aliquot/rule.hpp>
#include <aliquot/status.hpp>
#include <assay/assay.hpp>

#include <string_view>

namespace aliquot::proofs {

template <class Enum>
void check_texts(Enum last, const char* (*text_of)(Enum), std::string_view unknown) {
    const int count = static_cast<int>(last) + 1;
    for (int number = 0; number < count; ++number) {
        const std::string_view text = text_of(static_cast<Enum>(number));
        assay::check(!text.empty() && text != unknown);
        for (int earlier = 0; earlier < number; ++earlier) {
            assay::check(text != text_of(static_cast<Enum>(earlier)));
        }
    }
    const auto other = assay::any<Enum>();
    assay::assume(other > last);
    assay::check(text_of(other) == text_of(static_cast<Enum>(count)));
    assay::check(text_of(static_cast<Enum>(count)) == unknown);
}

ASSAY_PROOF(proof_complete_rule_names) {
    check_texts(Rule::monotone, name_of, "unknown rule");
    const auto rule = assay::any<Rule>();
    assay::check(is_known(rule) == (static_cast<std::size_t>(rule) < std::size(all_rules)));
}

ASSAY_PROOF(proof_complete_status_texts) { check_texts(Status::tree_too_deep, describe, "unknown status"); }

} // namespace aliquot::proofs
