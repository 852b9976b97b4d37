// A program as the executor runs it. Every register holds one word: the front end has taken vectors and aggregates
// apart, and has spelled out the conditions under which each operation is defined.
#pragma once

#include "term/terms.hpp"

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

namespace assay {

using GlobalId = std::uint32_t;
using LocationId = std::uint32_t;
using BlockId = std::uint32_t;

struct Location {
    std::string file;
    unsigned line = 0;
    unsigned column = 0;
    auto operator<=>(const Location&) const = default;
};

struct Constant {
    unsigned width = 0;
    Integer value;
    // If set, the value counts from this global's address.
    std::optional<GlobalId> base = {};
    bool is_undefined = false;
    // If the size is not zero, the pointer may not leave the array that starts at this offset from its base.
    std::uint64_t array_start = 0;
    unsigned array_size = 0;
};

struct Operand {
    // A local register is used only by the block that sets it, or is set once for each call, so all paths share it.
    // A carried one belongs to a path.
    enum class Kind : std::uint8_t { constant, local, carried };
    Kind kind = Kind::constant;
    std::uint32_t index = 0;
    unsigned width = 0;
};
using Operands = std::vector<Operand>;

struct Edge {
    BlockId target = 0;
    // Done all at once, as the edge is taken.
    Operands sources;
    Operands destinations;
};

enum class Opcode : std::uint8_t {
    copy,
    compute,           // by `formula`; where that gives null, `text` is unsupported
    select,            // condition, then, otherwise
    require,           // the condition, or else `text` went wrong
    require_defined,   // no bit of an operand is uninitialised
    unsupported,       // `text`
    input,             // an arbitrary word
    allocate,          // size; an object named `text` that lives until it is released or the call ends
    release,           // pointer
    seal,              // pointer; the object is constant from now on
    release_since,     // pointer; also every later object of this call
    load,              // pointer
    store,             // pointer, value
    copy_memory,       // destination, source, length; they must not overlap
    move_memory,       // the same, but they may
    fill_memory,       // destination, byte, length
    make_arbitrary,    // pointer, length
    offset_pointer,    // pointer, signed distance in bytes
    enter_array,       // pointer, size; the result may not leave those bytes
    set_constant,      // pointer, flag; whether nothing may be written through the result
    pointers_equal,    // two pointers
    pointer_less,      // two pointers
    subtract_pointers, // two pointers
    expose_pointer,    // pointer; gives it as a number
    call,              // callee, arguments
};

// What `compute` does with uninitialised bits.
enum class Undefined : std::uint8_t {
    rejected,
    // They go where the formula moves them.
    moved,
    // The same for the first operand's; the second is a mask or a count.
    filtered,
};

using Formula = std::function<Term(Terms&, std::span<const Term>)>;

// How the source names an arbitrary value.
struct InputName {
    std::string variable;
    std::string type;
    bool is_signed = false;
    // No call asks for it, so a replay cannot supply it.
    bool is_implicit = false;
    // The function without a body that gives it, if there is one.
    std::string symbol = {};
};

struct Instruction {
    Opcode opcode = Opcode::copy;
    Operands operands = {};
    Operands results = {};
    std::string text = {};
    std::uint64_t alignment = 1;
    Formula formula = {};
    Undefined undefined = Undefined::rejected;
    LocationId location = 0;
    // Where a call goes on if the callee throws. Without it, the exception leaves the function.
    std::optional<Edge> unwind = {};
    // The last operand points to the variable arguments.
    bool is_variadic = false;
    std::optional<InputName> input = {};
    // For an offset that is an index times this.
    std::uint64_t stride = 0;
};

struct Block {
    std::vector<Instruction> instructions;
    // The first edge whose condition holds is taken; the last has none. A block with no edge returns.
    Operands conditions;
    std::vector<Edge> edges;
    Operands returned;
    LocationId location = 0;
    // It ends in a failure or a call that does not return.
    bool is_dead_end = false;
    // For the target of a backward edge: the last block of its loop.
    BlockId loop_end = 0;
    LocationId loop_location = 0;
    // The head of the loop that this block's test can leave.
    std::optional<BlockId> tested_loop;
};

struct Function {
    // Beyond the first two, these are given by assay's own headers.
    enum class Role : std::uint8_t {
        plain,
        harness,
        makes_input,
        filters_input,
        states,
        stands_in,
        states_loop,
        acts,
        enforces,
        hides_inputs,
        invokes
    };

    std::string name;
    Role role = Role::plain;
    Operands parameters;
    // As the source has them. Known only in a program with generated arguments.
    std::vector<std::string> parameter_names;
    // For one that makes an arbitrary variant.
    unsigned alternatives = 0;
    bool is_variadic = false;
    std::uint32_t local_count = 0;
    std::uint32_t carried_count = 0;
    // Every block comes after its predecessors, except along a loop's backward edges. Empty without a body.
    std::vector<Block> blocks;
    LocationId location = 0;
};

// A scalar within a variable, or else one of its bytes.
struct Word {
    std::uint64_t offset;
    unsigned size;
    unsigned bits;
    bool is_signed;
    bool is_padding = false;
    bool is_pointer = false;
};

struct Global {
    enum class Kind : std::uint8_t { variable, constant, arbitrary, external, function };

    // As the linker and as the source spell it.
    std::string symbol;
    std::string name;
    Kind kind = Kind::variable;
    std::uint64_t size = 0;
    std::uint64_t alignment = 1;
    // The linker may give it the address of an equal constant.
    bool may_be_merged = false;
    // By offset, in rising order. Other bytes are zero.
    std::vector<std::pair<std::uint64_t, Operand>> contents;
    Function function;
    // It is the checker's own, or nothing changes it after the constructors.
    bool is_bookkeeping = false;
    bool is_settled = false;
    // Known only in a program with contracts.
    std::vector<Word> words;

    bool may_change() const { return kind == Kind::variable && !is_bookkeeping && !is_settled; }
};

// A `check` or a `cover`, by its place in the source. All instantiations of a template share it.
using SiteId = std::uint64_t;
using Sites = std::map<SiteId, LocationId>;

// A call that the plugin did not number is known by its location.
inline SiteId site_id(std::uint64_t number, LocationId location) { return number != 0 ? number : location; }

// One alternative of the first variant with so many that is made.
struct VariantChoice {
    unsigned index;
    unsigned count;
};

struct Harness {
    std::string name;
    GlobalId function = 0;
    // Those that its source names, even in code that clang leaves out.
    Sites checks = {};
    Sites covers = {};
    // As results spell it.
    std::string kind = "proof";
    // The contract proofs that it may rest on, as places in its program's list.
    std::vector<std::size_t> needs = {};
    std::optional<VariantChoice> variant = {};
    // Not zero for the search of a machine's traces.
    unsigned trace_steps = 0;
    // For a contract or a transition: what its proof does, as C++.
    std::string source = {};
};

// No object has 2 to this power bytes.
constexpr unsigned object_size_bits(unsigned pointer_width) { return pointer_width == 64 ? 62 : 31; }

struct Program {
    // The source files that were linked into it.
    std::vector<std::string> files;
    // Of a pointer in a register or in memory: 64 or 32.
    unsigned pointer_width = 64;
    std::vector<Global> globals;
    std::vector<Constant> constants;
    std::vector<Location> locations;
    // What main's pointer parameters point to. It is external, so any use of it is unsupported.
    GlobalId command_line = 0;
    // In the order in which they run.
    std::vector<GlobalId> constructors;
    // What runs after a whole program's entry returns, if anything does.
    std::optional<GlobalId> exit_handlers;
    // In the order of the source.
    std::vector<Harness> harnesses;
};

// The functions and variables that the root names, directly or not, itself included, nearest first. Another
// harness is listed, but not what it names.
std::vector<GlobalId> reachable_globals(const Program& program, GlobalId root);
// The harnesses that those name, which may include the root.
std::set<GlobalId> named_harnesses(const Program& program, GlobalId root);

// Where the root, or anything that it names, calls the function that the linker knows by this symbol.
Sites calls_of(const Program& program, GlobalId root, std::string_view symbol);

} // namespace assay
