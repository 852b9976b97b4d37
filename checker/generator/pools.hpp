// Which of a harness's arguments may alias. A type has a pool if one pointer could lead to another's memory.
#pragma once

#include "shape.hpp"

#include <map>

namespace assay::generator {

class Pools {
public:
    Pools(const std::vector<Shape>& parameters, std::string prefix);

    bool has(const std::string& key) const;
    // The language lets bytes lie within an object of any type, which is not generated.
    bool keeps_bytes_apart() const;
    // As code: null if the type has none.
    std::string address(const std::string& key) const;
    // Call it once for each sequence, as it is written.
    bool has_later_sequence(const std::string& key);
    // Gives its number. The address is empty for an array.
    std::size_t add_owner(const std::string& key, const std::string& name, const std::string& address);
    std::string definitions() const;

    // An argument can lie only within an earlier one, so those that lead to more memory are made first.
    std::vector<std::size_t> order_of(const std::vector<Shape>& parameters) const;

private:
    struct Pool {
        std::size_t number = 0;
        unsigned takers = 0;
        unsigned offers = 0;
        unsigned sequences = 0;
        std::vector<std::string> owners = {};
    };

    Pool& pool_of(const std::string& key);
    void count(const Shape& shape, bool is_repeated);
    std::uint64_t largest_shared(const Shape& shape) const;

    std::string prefix_;
    std::map<std::string, Pool> pools_;
};

} // namespace assay::generator
