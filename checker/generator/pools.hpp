// Which of a harness's arguments may alias. A type has a pool if one pointer could lead to another's memory.
#pragma once

#include "shape.hpp"

#include <map>

namespace assay::generator {

// The pool that a pointer takes from. One that is freed can lead only to the start of a block from its allocator.
inline std::string source_key(const Shape& pointer) {
    return pointer.key.empty() || pointer.allocator.empty() ? pointer.key : pointer.key + " from " + pointer.allocator;
}

// As code, the greatest length of a sequence.
std::string limit_of(const Shape& sequence);

class Pools {
public:
    Pools(const std::vector<Shape>& parameters, std::string prefix);

    bool has(const std::string& key) const;
    // As code: null if the type has none.
    std::string address(const std::string& key) const;
    // Call it once for each sequence, as it is written.
    bool has_later_sequence(const std::string& key);
    // Those of all its sequences.
    const std::set<std::string>& limits(const std::string& key) const { return pools_.at(key).limits; }
    // Gives its number. The address is empty for an array.
    std::size_t add_owner(const std::string& key, const std::string& name, const std::string& address);
    std::string definitions() const;

    // An argument can lie only within an earlier one, so those that lead to more memory are made first.
    std::vector<std::size_t> order_of(const std::vector<Shape>& parameters) const;
    // As they are declared, unless that would lose an alias.
    std::vector<std::size_t> order_of_members(const std::vector<Shape>& members) const;

private:
    struct Pool {
        std::size_t number = 0;
        unsigned takers = 0;
        unsigned offers = 0;
        unsigned sequences = 0;
        std::vector<std::string> owners = {};
        std::set<std::string> limits = {};
    };

    Pool& pool_of(const std::string& key);
    void count(const Shape& shape, bool is_repeated);
    bool has_sequences(const std::string& key) const;
    std::uint64_t largest_shared(const Shape& shape) const;

    std::string prefix_;
    std::map<std::string, Pool> pools_;
};

} // namespace assay::generator
