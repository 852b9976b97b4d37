// Random statements, appended to a program.
#pragma once

#include "expressions.hpp"
#include "program.hpp"

#include <deque>
#include <set>

namespace fuzz {

struct Function {
    Variable result; // It has the function's name.
    std::vector<Variable> parameters;
};

class Statements {
public:
    Statements(assay::Random& random, Program& program, const Style& style)
        : random_(random), program_(program), style_(style), expressions_(random, scope_, style) {}

    void define_record();
    void define_function();
    void define_harness();

private:
    // statements.cpp
    std::string new_name(const char* prefix);
    void emit(std::string text) { program_.lines.push_back({std::move(text)}); }
    void emit_fixed(std::string text) { program_.lines.push_back({std::move(text), 0}); }
    void declare(const Variable& variable, const std::string& text);
    // A statement that ends in braces, in a scope of its own.
    void compound(const std::string& head, const std::function<void()>& body, const std::string& tail = "}");
    void statement();
    void statements(unsigned count);
    void nested_statements() { statements(1 + random_.below(3)); }
    void assignment();
    void branch();
    void switch_statement();
    void loop();
    void jump();
    void check(const std::string& condition);
    void check_identity();

    // memory_statements.cpp
    Type element_type();
    void declare_integer();
    void declare_aggregate();
    void declare_table();
    void initialise_in_part(const Variable& variable);
    void declare_pointer();
    void assign_pointer();
    void allocate();
    void walk();
    void copy_record();
    void copy_bytes();

    // definitions.cpp
    void declare_input(unsigned bits);
    void spread(const Input& input);
    Expression digest();
    void observe();
    std::optional<std::string> argument(const Variable& parameter);
    std::string return_statement();
    void call();

    assay::Random& random_;
    Program& program_;
    const Style& style_;
    Scope scope_;
    Expressions expressions_;
    std::deque<Record> records_;
    std::vector<Function> functions_;
    std::optional<Function> current_function_; // None in the harness.
    std::set<std::string> written_;            // Assigned variables, and all arrays, structs and pointers.
    unsigned name_count_ = 0;
    unsigned loop_depth_ = 0;
};

// A program with OBSERVE lines, which only a native run understands.
Program generate_draft(U64 seed);

} // namespace fuzz
