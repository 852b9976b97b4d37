// How the values of a type are made, with nothing of clang's left in it.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace assay::generator {

struct Shape;

// Why a function gets no harness.
struct Refusal {
    std::string reason;
};

inline constexpr const char* byte_key = "byte";

// Memory that another argument may lead to as well. Types that may alias have the same key.
struct Region {
    std::string key;
    // From the whole object, such as ".low".
    std::string path;
    std::uint64_t offset = 0;
    // Zero for one that is not an array.
    std::uint64_t count = 0;
};

// One way to build an object.
struct Recipe {
    // Shown before the arguments.
    std::string label;
    // In it, $@ is the place, $0 to $9 are the arguments, $* is all of them, and $+ all but the first.
    std::string code;
    std::vector<Shape> parameters;
    // The same for each use of it, so that it can be left out everywhere if it does not compile.
    std::string mark;
};

struct Shape {
    enum class Kind : std::uint8_t {
        scalar,
        // So many integers of `bits` bits.
        words,
        // These have parts: the element, the members, or the members of which one is alive.
        array,
        aggregate,
        alternatives,
        built,
        // These lead to one of their parts, or to an array of their only part. They have none below the deepest level.
        pointer,
        reference,
        sequence,
        // Of the sequence with the same number.
        length,
        end,
    };

    Kind kind = Kind::aggregate;
    // Without const, as code can name it.
    std::string type;
    std::uint64_t size = 0;
    unsigned bits = 0;
    bool is_signed = false;
    // For a sequence, its length if that is fixed.
    std::optional<std::uint64_t> count;
    std::vector<Shape> parts;
    std::vector<Recipe> recipes;
    // What a result about it rests on.
    std::string trusted;

    // As a parameter or a member.
    std::string name;
    // The type that a parameter is cast to, if any.
    std::string passed_as;
    // For a member that cannot be written by its name.
    std::optional<std::uint64_t> offset;
    bool is_bit_field = false;

    // For what leads to memory: its type, and that type's key unless it may not alias.
    std::string target;
    std::string key;
    bool is_writable = false;
    // The function that allocates it, if the function under test frees it.
    std::string allocator;
    // For what is led to: its members, and the key of the elements at data() if it owns some.
    std::vector<Region> regions;
    std::string data_key;
    // The keys of what no other argument is made to lead to: within what is led to, and in what a built object owns.
    std::set<std::string> hidden_keys;
    std::set<std::string> owned_keys;

    unsigned number = 0;
    // The sequence whose length it has.
    std::optional<unsigned> as_long_as;
    bool is_string = false;
    bool is_terminated = false;
    bool is_null_if_empty = false;
    bool holds_utf8 = false;
    bool is_hidden = false;
};

struct Harness {
    std::string name;
    // Starts each identifier that it defines.
    std::string prefix;
    std::string kind = "auto";
    // A directive that gives it its function's place in the source, and one that undoes that.
    std::string at_function;
    std::string at_generated_code;
    std::string caller_attributes;
    Recipe call;
};

} // namespace assay::generator
