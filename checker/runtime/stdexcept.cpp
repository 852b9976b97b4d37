// The exception classes of <stdexcept>, and the functions that throw them.
#include "records.hpp"
#include "text.hpp"

#include <charconv>
#include <cstdarg>
#include <stdexcept>
#include <string>

using namespace assay::runtime;

namespace {

// Copies of an exception share this. A null pointer stands for the empty message.
struct Message {
    static constexpr std::size_t most_arguments = 4;
    union Argument {
        const char* text;
        std::size_t number;
    };

    std::size_t references;
    char* text;
    // Until what() is called, the text may be only a format: writing out a symbolic index is costly.
    const char* format;
    Argument arguments[most_arguments];
};

Message* message_of(const std::__cow_string& string) noexcept {
    return reinterpret_cast<Message*>(const_cast<char*>(string._M_p));
}

// Like the real library, this calls operator new once.
Message* give_message(std::__cow_string& string) {
    auto* message = ::new Message{};
    message->references = 1;
    string._M_p = reinterpret_cast<const char*>(message);
    return message;
}

// The library's own formats hold only %s, of a literal, and %zu.
char* write_out(const Message& message) noexcept {
    constexpr std::size_t capacity = 256;
    char buffer[capacity];
    char* end = buffer;
    const Message::Argument* argument = message.arguments;
    for (const char* next = message.format; *next != '\0'; ++next) {
        if (*next != '%') {
            *end++ = *next;
        } else if (*++next == 's') {
            for (const char* text = argument++->text; *text != '\0'; ++text) *end++ = *text;
        } else {
            end = std::to_chars(end, buffer + capacity, argument++->number).ptr;
            ++next;
        }
    }
    *end++ = '\0';
    return static_cast<char*>(__builtin_memcpy(allocate_block(end - buffer), buffer, end - buffer));
}

const char* text_of(const std::__cow_string& string) noexcept {
    Message* message = message_of(string);
    if (message == nullptr) return "";
    if (message->text == nullptr) message->text = write_out(*message);
    return message->text;
}

std::size_t message_length(const char* text) noexcept {
    if (text == nullptr) fail("a standard exception is given a null message");
    return length_of(text);
}

void swap_messages(std::__cow_string& first, std::__cow_string& second) noexcept {
    const char* held = first._M_p;
    first._M_p = second._M_p;
    second._M_p = held;
}

// The message is private, and follows the vtable pointer.
std::__cow_string& string_in(std::logic_error& error) noexcept {
    static_assert(sizeof error == sizeof(void*) + sizeof(std::__cow_string));
    return *reinterpret_cast<std::__cow_string*>(reinterpret_cast<char*>(&error) + sizeof(void*));
}

} // namespace

namespace std {

__cow_string::__cow_string(const char* text, size_t length) : _M_p(nullptr) {
    if (length == 0) return;
    Message* message = give_message(*this);
    message->text = static_cast<char*>(__builtin_memcpy(allocate_block(length + 1), text, length));
    message->text[length] = '\0';
}

__cow_string::__cow_string(const __cow_string& other) noexcept : _M_p(other._M_p) {
    if (_M_p != nullptr) ++message_of(*this)->references;
}

__cow_string::__cow_string(__cow_string&& other) noexcept : _M_p(other._M_p) { other._M_p = nullptr; }

__cow_string& __cow_string::operator=(const __cow_string& other) noexcept {
    __cow_string copy(other);
    swap_messages(*this, copy);
    return *this;
}

__cow_string& __cow_string::operator=(__cow_string&& other) noexcept {
    swap_messages(*this, other);
    return *this;
}

__cow_string::~__cow_string() {
    Message* message = message_of(*this);
    if (message == nullptr || --message->references != 0) return;
    release_block(message->text);
    ::delete message;
}

#define DEFINE_BASE_ERROR(Error)                                           \
    Error::Error(const string& text) : _M_msg(text.data(), text.size()) {} \
    Error::Error(const char* text) : _M_msg(text, message_length(text)) {} \
    Error::Error(const Error&) noexcept = default;                         \
    Error::Error(Error&&) noexcept = default;                              \
    Error& Error::operator=(const Error&) noexcept = default;              \
    Error& Error::operator=(Error&&) noexcept = default;                   \
    Error::~Error() noexcept = default;                                    \
    const char* Error::what() const noexcept { return text_of(_M_msg); }   \
    void __throw_##Error(const char* text) { throw Error(text); }

#define DEFINE_DERIVED_ERROR(Error, Base)            \
    Error::Error(const string& text) : Base(text) {} \
    Error::Error(const char* text) : Base(text) {}   \
    Error::~Error() noexcept = default;              \
    void __throw_##Error(const char* text) { throw Error(text); }

DEFINE_BASE_ERROR(logic_error)
DEFINE_DERIVED_ERROR(domain_error, logic_error)
DEFINE_DERIVED_ERROR(invalid_argument, logic_error)
DEFINE_DERIVED_ERROR(length_error, logic_error)
DEFINE_DERIVED_ERROR(out_of_range, logic_error)

DEFINE_BASE_ERROR(runtime_error)
DEFINE_DERIVED_ERROR(range_error, runtime_error)
DEFINE_DERIVED_ERROR(overflow_error, runtime_error)
DEFINE_DERIVED_ERROR(underflow_error, runtime_error)

void __throw_out_of_range_fmt(const char* format, ...) {
    out_of_range error("");
    Message* message = give_message(string_in(error));
    message->format = format;
    va_list arguments;
    va_start(arguments, format);
    size_t count = 0;
    for (const char* next = format; *next != '\0'; ++next) {
        if (*next != '%') continue;
        if (count != Message::most_arguments && next[1] == 's') {
            message->arguments[count++].text = va_arg(arguments, const char*);
        } else if (count != Message::most_arguments && next[1] == 'z' && next[2] == 'u') {
            message->arguments[count++].number = va_arg(arguments, size_t);
        } else {
            unsupported("an out_of_range with the format ", format);
        }
    }
    va_end(arguments);
    throw std::move(error);
}

} // namespace std
