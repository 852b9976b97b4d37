// cout, cerr and clog. They keep their format settings, check what is inserted, and write nothing.
// No other stream can exist, since no constructor of a stream is defined.
#include <bits/c++config.h>

// The headers then leave the templates to this file, as they do to the library's own.
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE 0

#include "text.hpp"

#include <ostream>

using namespace assay::runtime;

namespace assay::runtime {

struct StreamVtable {
    std::ptrdiff_t offset_to_ios;
    std::ptrdiff_t offset_to_whole;
    const std::type_info* type;
};
constexpr StreamVtable stream_vtable{sizeof(void*), 0, &typeid(std::ostream)};

// The layout of a std::ostream, which has no constant constructor.
struct Stream {
    const void* vtable = &stream_vtable + 1;
    const void* ios_vtable = nullptr;
    std::streamsize precision = 6;
    std::streamsize width = 0;
    int flags = std::ios::skipws | std::ios::dec;
    char rest[sizeof(std::ostream) - 4 * sizeof(void*) - sizeof(int)] = {};
};
static_assert(sizeof(Stream) == sizeof(std::ostream));

} // namespace assay::runtime

namespace {

// Each formatted insertion uses the width up.
std::ostream& inserted(std::ostream& stream) {
    stream.width(0);
    return stream;
}

void read_characters(const char* text, std::streamsize count) {
    for (std::streamsize index = 0; index < count; ++index) require_initialised(text[index]);
}

} // namespace

BOOKKEEPING constinit Stream standard_output __asm__("_ZSt4cout");
BOOKKEEPING constinit Stream standard_log __asm__("_ZSt4clog");
BOOKKEEPING constinit Stream standard_error __asm__("_ZSt4cerr"){.flags = std::ios::skipws | std::ios::dec |
                                                                          std::ios::unitbuf};

namespace std {

ios_base::Init::Init() = default;
ios_base::Init::~Init() {}

bool ios_base::sync_with_stdio(bool wanted) {
    static bool is_synchronised = true;
    const bool previous = is_synchronised;
    if (!wanted) is_synchronised = false;
    return previous;
}

template <>
char ios::widen(char character) const {
    return character;
}

template <>
ostream& ostream::flush() {
    return *this;
}

template <>
ostream& ostream::put(char) {
    return *this;
}

template <>
ostream& ostream::write(const char* start, streamsize count) {
    require_readable_array(start, count, 1, "ostream::write");
    return *this;
}

template <>
ostream& __ostream_insert(ostream& stream, const char* text, streamsize count) {
    read_characters(text, count);
    return inserted(stream);
}

template <>
ostream& operator<<(ostream& stream, const char* text) {
    if (text == nullptr) fail("a null pointer is printed as a string");
    length_of(text);
    return inserted(stream);
}

#define DEFINE_INSERTION(Value)           \
    template <>                           \
    ostream& ostream::operator<<(Value) { \
        return inserted(*this);           \
    }

DEFINE_INSERTION(bool)
DEFINE_INSERTION(short)
DEFINE_INSERTION(unsigned short)
DEFINE_INSERTION(int)
DEFINE_INSERTION(unsigned)
DEFINE_INSERTION(long)
DEFINE_INSERTION(unsigned long)
DEFINE_INSERTION(long long)
DEFINE_INSERTION(unsigned long long)
DEFINE_INSERTION(float)
DEFINE_INSERTION(double)
DEFINE_INSERTION(long double)
DEFINE_INSERTION(const void*)

} // namespace std

// The rest is the headers' own code, on top of the above.
#include <iomanip>
#include <string>

namespace std {

template char ios::fill() const;
template char ios::fill(char);
template ostream& ostream::operator<<(nullptr_t);
template ostream& ostream::operator<<(ostream& (*)(ostream&));
template ostream& ostream::operator<<(ios& (*)(ios&));
template ostream& ostream::operator<<(ios_base& (*)(ios_base&));
template ostream& endl(ostream&);
template ostream& ends(ostream&);
template ostream& flush(ostream&);
template ostream& operator<<(ostream&, char);
template ostream& operator<<(ostream&, signed char);
template ostream& operator<<(ostream&, unsigned char);
template ostream& operator<<(ostream&, const signed char*);
template ostream& operator<<(ostream&, const unsigned char*);
template ostream& operator<<(ostream&, const string&);
template ostream& operator<<(ostream&, _Setfill<char>);
template ostream& operator<<(ostream&, _Setiosflags);
template ostream& operator<<(ostream&, _Resetiosflags);
template ostream& operator<<(ostream&, _Setbase);
template ostream& operator<<(ostream&, _Setprecision);
template ostream& operator<<(ostream&, _Setw);

} // namespace std
