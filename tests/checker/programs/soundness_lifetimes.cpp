// Lifetimes, freeing and uninitialised memory. Each fault has a sound twin.
#include <assay/assay.hpp>

#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <new>

using assay::any;
using assay::check;

// Passing a scalar reads it.
template <class T>
void use(T) {}

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): this is how a temporary escapes
const int& same(const int& value) { return value; }

// expect: used_after_free failed
ASSAY_PROOF(used_after_free) {
    int* cell = new int(1);
    if (any<bool>()) delete cell;
    use(*cell);
}

// expect: freed_on_another_path proved
ASSAY_PROOF(freed_on_another_path) {
    int* cell = new int(1);
    const bool is_freed = any<bool>();
    if (is_freed) delete cell;
    if (!is_freed) use(*cell);
}

// expect: used_after_realloc failed
ASSAY_PROOF(used_after_realloc) {
    auto* old_block = static_cast<int*>(std::calloc(1, sizeof(int)));
    use(std::realloc(old_block, 64));
    use(*old_block);
}

const int* address_of_parameter(int value) { return &same(value); }

// expect: used_after_return failed
ASSAY_PROOF(used_after_return) { use(*address_of_parameter(1)); }

// expect: reference_outlives_the_call proved
ASSAY_PROOF(reference_outlives_the_call) {
    const int value = any<int>();
    check(same(value) == value);
}

// expect: used_after_scope failed
ASSAY_PROOF(used_after_scope) {
    const int* kept = nullptr;
    {
        const int inner = 1;
        kept = &inner;
    }
    use(*kept);
}

// expect: used_in_the_next_round failed
ASSAY_PROOF(used_in_the_next_round) {
    const int* kept = nullptr;
    for (int round = 0; round < 2; ++round) {
        const int inner = round;
        if (kept != nullptr) use(*kept);
        kept = &inner;
    }
}

// expect: used_after_a_switch_that_skips_the_declaration failed
ASSAY_PROOF(used_after_a_switch_that_skips_the_declaration) {
    const int* kept = nullptr;
    switch (any<int>()) {
    case 0:
        int inner;
        inner = 1;
        kept = &inner;
        break;
    default: return;
    }
    use(*kept);
}

// expect: variable_length_array_is_used_after_scope failed
ASSAY_PROOF(variable_length_array_is_used_after_scope) {
    const int* kept = nullptr;
    {
        int values[1 + any<bool>()];
        values[0] = 1;
        kept = values;
    }
    use(*kept);
}

// expect: used_within_scope proved
ASSAY_PROOF(used_within_scope) {
    const int* kept = nullptr;
    {
        const int inner = 1;
        kept = &inner;
        use(*kept);
    }
}

// expect: temporary_dies failed
ASSAY_PROOF(temporary_dies) {
    const int& kept = same(1);
    use(kept);
}

// expect: conditional_temporary_dies failed
ASSAY_PROOF(conditional_temporary_dies) {
    const int* kept = any<bool>() ? &same(1) : &same(2);
    use(*kept);
}

// expect: initializer_list_dies failed
ASSAY_PROOF(initializer_list_dies) {
    std::initializer_list<int> values;
    values = {1, 2};
    use(*values.begin());
}

// expect: closure_dies failed
ASSAY_PROOF(closure_dies) {
    const int* kept = [value = 1] { return &value; }();
    use(*kept);
}

// expect: caught_exception_dies failed
ASSAY_PROOF(caught_exception_dies) {
    const int* kept = nullptr;
    try {
        throw 1;
    } catch (const int& thrown) {
        kept = &thrown;
    }
    use(*kept);
}

// expect: temporary_lives_long_enough proved
ASSAY_PROOF(temporary_lives_long_enough) {
    const int& extended = any<int>() / 2;
    check(same(extended + 1) > extended);
}

// expect: freed_twice failed
ASSAY_PROOF(freed_twice) {
    int* cell = new int;
    if (any<bool>()) delete cell;
    delete cell;
}

// expect: freed_once proved
ASSAY_PROOF(freed_once) {
    int* cell = new int;
    if (any<bool>()) {
        delete cell;
        cell = nullptr;
    }
    delete cell;
}

// expect: array_is_deleted_as_one_object failed
ASSAY_PROOF(array_is_deleted_as_one_object) {
    int* cells = new int[1];
    delete cells;
}

// expect: new_is_paired_with_free failed
ASSAY_PROOF(new_is_paired_with_free) { std::free(new int); }

// expect: aligned_new_is_paired_with_plain_delete failed
ASSAY_PROOF(aligned_new_is_paired_with_plain_delete) { operator delete(operator new(64, std::align_val_t{64})); }

// expect: middle_is_freed failed
ASSAY_PROOF(middle_is_freed) {
    auto* block = static_cast<char*>(std::malloc(2));
    std::free(block + any<bool>());
}

// expect: local_is_freed failed
ASSAY_PROOF(local_is_freed) {
    int local = 0;
    std::free(any<bool>() ? &local : nullptr);
}

// expect: each_allocation_meets_its_own_release proved
ASSAY_PROOF(each_allocation_meets_its_own_release) {
    delete[] new int[1];
    delete new int;
    std::free(std::malloc(2));
    operator delete(operator new(64, std::align_val_t{64}), std::align_val_t{64});
}

template <class Base>
struct Derived : Base {
    long extra = 0;
};

struct Plain {
    long value = 0;
};

struct Polymorphic {
    virtual ~Polymorphic() = default;
};

// expect: deleted_through_a_plain_base failed
ASSAY_PROOF(deleted_through_a_plain_base) {
    Plain* object = new Derived<Plain>;
    delete object;
}

// expect: deleted_through_a_virtual_destructor proved
ASSAY_PROOF(deleted_through_a_virtual_destructor) {
    Polymorphic* object = new Derived<Polymorphic>;
    delete object;
}

// expect: uninitialised_on_one_path failed
ASSAY_PROOF(uninitialised_on_one_path) {
    int value;
    if (any<bool>()) value = 1;
    use(value);
}

// expect: initialised_where_it_is_read proved
ASSAY_PROOF(initialised_where_it_is_read) {
    int value;
    const bool is_set = any<bool>();
    if (is_set) value = 1;
    if (is_set) check(value == 1);
}

// expect: uninitialised_again_in_the_next_round failed
ASSAY_PROOF(uninitialised_again_in_the_next_round) {
    for (int round = 0; round < 2; ++round) {
        int value;
        if (round == 0) value = 1;
        use(value);
    }
}

// expect: uninitialised_element failed
ASSAY_PROOF(uninitialised_element) {
    int* values = new int[2];
    values[any<bool>()] = 1;
    use(values[0]);
}

// expect: initialised_element proved
ASSAY_PROOF(initialised_element) {
    int* values = new int[2];
    const bool index = any<bool>();
    values[index] = 1;
    check(values[index] == 1);
}

// expect: one_byte_is_uninitialised failed
ASSAY_PROOF(one_byte_is_uninitialised) {
    int value;
    std::memset(&value, 0, 3 + any<bool>());
    use(value);
}

struct Flags {
    unsigned low : 3;
    unsigned high : 3;
};

// expect: uninitialised_bit_field failed
ASSAY_PROOF(uninitialised_bit_field) {
    Flags flags;
    flags.low = 1;
    use(flags.high + 0);
}

// expect: initialised_bit_field proved
ASSAY_PROOF(initialised_bit_field) {
    Flags flags;
    flags.low = 1;
    check(flags.low == 1);
}

struct Pair {
    char first;
    int second;
};

Pair half_set() {
    Pair pair;
    pair.first = 1;
    return pair;
}

// expect: copying_does_not_initialise failed
ASSAY_PROOF(copying_does_not_initialise) {
    const Pair copy = half_set();
    use(copy.second);
}

// expect: partly_initialised_struct_is_copied proved
ASSAY_PROOF(partly_initialised_struct_is_copied) {
    const Pair copy = half_set();
    check(copy.first == 1);
}
