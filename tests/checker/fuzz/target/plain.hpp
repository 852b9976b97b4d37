// The words of generated programs as the checker gets them: ordinary C++. exact.hpp has their native meaning.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses): arguments are types and initialisers too.
#define ANY(Type, low, bits) assay::any<Type>()
#define CHECK(number, condition) assay::check(condition)
#define CHECK_IF_REACHED(condition) assay::check(condition, assay::may_be_unreachable)
#define READ(place) place
#define AT(array, index) array[index]
#define TRACK(variable)
#define POINTER(Type) Type*
#define NULL_POINTER(Type) static_cast<Type*>(nullptr)
#define ADDRESS(place) (&place)
#define ELEMENTS(array) (+array)
#define NEW(Type, initialiser) (new Type initialiser)
#define NEW_ARRAY(Type, length, initialiser) (new Type[length] initialiser)
#define DELETE(pointer) delete (pointer)
#define DELETE_ARRAY(pointer) delete[] (pointer)
#define MEMCPY(target, source, size) std::memcpy(target, source, size)
#define MEMMOVE(target, source, size) std::memmove(target, source, size)
#define MEMSET(target, byte, size) std::memset(target, byte, size)
// NOLINTEND(bugprone-macro-parentheses)
