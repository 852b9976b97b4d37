// A contract's proof starts with no exception under way, which says nothing of a call from a destructor or a handler.
#include <assay/contracts.hpp>

#include <exception>

int unwinding() { return std::uncaught_exceptions(); }
bool is_handling() { return std::current_exception() != nullptr; }

bool sees_its_own() {
    try {
        throw 1;
    } catch (int) {
        return is_handling();
    }
}

// expect: never_unwinding unsupported
ASSAY_CONTRACT(never_unwinding, &unwinding) { call.ensures(call() == 0); }

// expect: never_handling unsupported
ASSAY_CONTRACT(never_handling, &is_handling) { call.ensures(!call()); }

// expect: own_handler_is_known proved
ASSAY_CONTRACT(own_handler_is_known, &sees_its_own) { call.ensures(call()); }

// expect: handler_is_not_hidden not-proved
ASSAY_PROOF(handler_is_not_hidden) {
    assay::use<never_handling>();
    assay::check(!sees_its_own());
}

// expect: harness_has_no_caller proved
ASSAY_PROOF(harness_has_no_caller) { assay::check(unwinding() == 0 && !is_handling()); }
