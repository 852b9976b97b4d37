// Pointers that know their array and its lifetime, and reads that ask MemorySanitizer. They see the faults that the
// sanitizers alone miss: forming a pointer out of bounds, comparing unrelated pointers, copying an uninitialised int.
#pragma once

#include "plain.hpp"
#include "run.hpp"

namespace fuzz {

enum class Storage { automatic, single, array };

struct Address {
    I64 object; // Numbered from 1 in each run, and never reused. Null has 0.
    char* begin;
    char* end; // of the array or member that it points into
    char* at;
    bool is_into_array = false;
};

void forget_objects();
Address begin_lifetime(void* start, U64 size, Storage storage);
void end_lifetime(const Address& address, Storage storage);
Address address_of(void* start, U64 size, bool is_array);
Address moved(const Address& address, I128 bytes);
char* access(const Address& address, I128 offset, U64 size);
I64 distance(const Address& to, const Address& from);
bool equal(const Address& left, const Address& right);
void copy(const Address& target, const Address& source, U64 size, bool may_overlap);
I64 index_below(I128 index, I128 length);
void require_initialised(const void* start, U64 size);

class Tracked {
public:
    Tracked(void* start, U64 size) : address_(begin_lifetime(start, size, Storage::automatic)) {}
    ~Tracked() { end_lifetime(address_, Storage::automatic); }

private:
    Address address_;
};

template <class T>
struct Pointer {
    static constexpr I64 stride = sizeof(T);
    Address address;

    T& operator[](I128 index) const { return *reinterpret_cast<T*>(access(address, index * stride, stride)); }
    T& operator*() const { return (*this)[0]; }
    Pointer operator+(I128 count) const { return {moved(address, count * stride)}; }
    Pointer operator-(I128 count) const { return *this + -count; }
    void operator++() { *this = *this + 1; }
    I64 operator-(const Pointer& other) const { return distance(address, other.address) / stride; }
    bool operator<(const Pointer& other) const { return *this - other < 0; }
    bool operator==(const Pointer& other) const { return equal(address, other.address); }
};

template <class T>
Pointer<T> point_into(T* start, U64 size, bool is_array) {
    return {address_of(start, size, is_array)};
}

template <class T>
Pointer<T> allocated(T* start, U64 length, Storage storage) {
    return {begin_lifetime(start, length * sizeof(T), storage)};
}

template <class T>
T read(T value) {
    require_initialised(&value, sizeof value);
    return value;
}

} // namespace fuzz

#undef READ
#undef AT
#undef TRACK
#undef POINTER
#undef NULL_POINTER
#undef ADDRESS
#undef ELEMENTS
#undef NEW
#undef NEW_ARRAY
#undef DELETE
#undef DELETE_ARRAY
#undef MEMCPY
#undef MEMMOVE
#undef MEMSET
#define READ(place) fuzz::read(place)
#define AT(array, index) array[fuzz::index_below(index, sizeof(array) / sizeof *(array))]
#define TRACK(variable) const fuzz::Tracked variable##_lifetime(&(variable), sizeof(variable));
#define POINTER(Type) fuzz::Pointer<Type>
#define NULL_POINTER(Type) (fuzz::Pointer<Type>{})
#define ADDRESS(place) fuzz::point_into(&(place), sizeof(place), false)
#define ELEMENTS(array) fuzz::point_into(array, sizeof(array), true)
#define NEW(Type, initialiser) fuzz::allocated(new Type initialiser, 1, fuzz::Storage::single)
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define NEW_ARRAY(Type, length, initialiser) fuzz::allocated(new Type[length] initialiser, length, fuzz::Storage::array)
#define DELETE(pointer) fuzz::end_lifetime((pointer).address, fuzz::Storage::single)
#define DELETE_ARRAY(pointer) fuzz::end_lifetime((pointer).address, fuzz::Storage::array)
#define MEMCPY(target, source, size) fuzz::copy((target).address, (source).address, size, false)
#define MEMMOVE(target, source, size) fuzz::copy((target).address, (source).address, size, true)
#define MEMSET(target, byte, size) std::memset(fuzz::access((target).address, 0, size), byte, size)
