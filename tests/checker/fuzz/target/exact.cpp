#include "exact.hpp"

#include "native.hpp"

#include <sanitizer/msan_interface.h>

#include <cstdlib>
#include <cstring>
#include <iterator>

namespace fuzz {
namespace {

struct Object {
    char* begin;
    char* end;
    Storage storage;
    bool is_alive;
};

// No container: MemorySanitizer cannot follow the compiled part of the standard library.
Object objects[1 << 16];
I64 last_object = 0;

void fail_unless(bool holds) {
    if (!holds) end_run(Outcome::failed);
}

void dispute_unless(bool holds) {
    if (!holds) end_run(Outcome::disputed);
}

bool is_dead(const Address& address) { return address.object != 0 && !objects[address.object].is_alive; }

// Leaving the object or a member array is a fault. Leaving only some other member is disputed.
char* within_bounds(const Address& address, I128 offset, U64 size) {
    const auto fits = [&](const char* begin, const char* end) {
        return offset >= begin - address.at && offset + size <= end - address.at;
    };
    fail_unless(fits(objects[address.object].begin, objects[address.object].end));
    if (!fits(address.begin, address.end)) end_run(address.is_into_array ? Outcome::failed : Outcome::disputed);
    return address.at + offset;
}

} // namespace

void forget_objects() {
    for (; last_object > 0; --last_object) {
        const Object& object = objects[last_object];
        if (object.storage == Storage::single) operator delete(object.begin);
        if (object.storage == Storage::array) operator delete[](object.begin);
    }
}

Address begin_lifetime(void* start, U64 size, Storage storage) {
    if (++last_object == std::ssize(objects)) std::abort();
    char* begin = static_cast<char*>(start);
    objects[last_object] = {begin, begin + size, storage, true};
    return {last_object, begin, begin + size, begin};
}

void end_lifetime(const Address& address, Storage storage) {
    if (address.object == 0) return;
    Object& object = objects[address.object];
    fail_unless(object.is_alive && object.storage == storage && address.at == object.begin);
    object.is_alive = false;
}

Address address_of(void* start, U64 size, bool is_array) {
    char* begin = static_cast<char*>(start);
    for (I64 number = last_object; number > 0; --number) {
        const Object& object = objects[number];
        if (object.is_alive && object.begin <= begin && begin < object.end)
            return {number, begin, begin + size, begin, is_array};
    }
    std::abort(); // The generator takes the address only of what it tracks.
}

Address moved(const Address& address, I128 bytes) {
    dispute_unless(!is_dead(address));
    return {address.object, address.begin, address.end, within_bounds(address, bytes, 0), address.is_into_array};
}

char* access(const Address& address, I128 offset, U64 size) {
    fail_unless(address.object != 0);
    if (is_dead(address)) end_run(size == 0 ? Outcome::disputed : Outcome::failed);
    return within_bounds(address, offset, size);
}

I64 distance(const Address& to, const Address& from) {
    dispute_unless(!is_dead(to) && !is_dead(from));
    fail_unless(to.object == from.object);
    dispute_unless(to.begin == from.begin && to.end == from.end);
    return to.at - from.at;
}

bool equal(const Address& left, const Address& right) {
    dispute_unless(!is_dead(left) && !is_dead(right));
    if (left.object == right.object) return left.at == right.at;
    // The end of one object may be the start of another.
    dispute_unless(left.object == 0 || right.object == 0 || (left.at != left.end && right.at != right.end));
    return false;
}

void copy(const Address& target, const Address& source, U64 size, bool may_overlap) {
    char* to = access(target, 0, size);
    const char* from = access(source, 0, size);
    fail_unless(may_overlap || to + size <= from || from + size <= to);
    std::memmove(to, from, size);
}

I64 index_below(I128 index, I128 length) {
    fail_unless(index >= 0 && index < length);
    return I64(index);
}

void require_initialised(const void* start, U64 size) { fail_unless(__msan_test_shadow(start, size) < 0); }

} // namespace fuzz
