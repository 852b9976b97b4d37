// A write that may hit many places waits in a layer, which remembers its reads. One that was confined to a member
// array must not answer for a later one that is not.
#include <assay/assay.hpp>

#include <cstddef>
#include <cstring>

struct Record {
    unsigned char ones[4] = {1, 1, 1, 1};
    unsigned char twos[4] = {2, 2, 2, 2};
    unsigned char rest[400] = {};
};

static unsigned char byte_after_a_confined_read(std::size_t index) {
    Record record;
    const auto place = assay::any<std::size_t>();
    assay::assume(index < 8 && place < sizeof record.rest);
    record.rest[place] = 7;
    std::memset(record.rest, 9, place);
    if (index < 4) assay::check(record.ones[index] == 1);
    return reinterpret_cast<const unsigned char*>(&record)[index];
}

// expect: a_wider_read_sees_the_next_member failed
ASSAY_PROOF(a_wider_read_sees_the_next_member) {
    assay::check(byte_after_a_confined_read(assay::any<std::size_t>()) == 1);
}

// expect: a_wider_read_is_exact proved
ASSAY_PROOF(a_wider_read_is_exact) {
    const auto index = assay::any<std::size_t>();
    assay::check(byte_after_a_confined_read(index) == (index < 4 ? 1 : 2));
}
