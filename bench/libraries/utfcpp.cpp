// UTF8-CPP, with each template instantiated for pointers. Its functions on strings instantiate many of them again.
#include <utf8.h>

template class utf8::iterator<const char*>;
template class utf8::unchecked::iterator<const char*>;

void instantiate(const char* first, const char* last, char* out, char16_t* halves, char32_t* wholes) {
    utf8::is_valid(first, last);
    utf8::starts_with_bom(first, last);

    utf8::append(0, out);
    utf8::replace_invalid(first, last, out);
    utf8::peek_next(first, last);
    utf8::advance(first, 1, last);
    utf8::distance(first, last);
    utf8::utf16to8(halves, halves, out);
    utf8::utf8to16(first, last, halves);
    utf8::utf32to8(wholes, wholes, out);
    utf8::utf8to32(first, last, wholes);

    utf8::unchecked::append(0, out);
    utf8::unchecked::replace_invalid(first, last, out);
    utf8::unchecked::peek_next(first);
    utf8::unchecked::advance(first, 1);
    utf8::unchecked::distance(first, last);
    utf8::unchecked::utf16to8(halves, halves, out);
    utf8::unchecked::utf8to16(first, last, halves);
    utf8::unchecked::utf32to8(wholes, wholes, out);
    utf8::unchecked::utf8to32(first, last, wholes);
}
