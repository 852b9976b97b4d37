#include "scope.hpp"

namespace fuzz {
namespace {

void collect(Path& path, const std::vector<Variable>& steps, const std::function<bool(const Path&)>& is_wanted,
             std::vector<Path>& found) {
    for (const Variable& step : steps) {
        path.push_back(step);
        if (is_wanted(path)) found.push_back(path);
        if (step.type.record != nullptr) collect(path, step.type.record->members, is_wanted, found);
        path.pop_back();
    }
}

} // namespace

void Scope::leave() {
    std::erase_if(variables_, [&](const Variable& variable) { return variable.depth == depth_; });
    --depth_;
}

void Scope::add(Variable variable) {
    variable.depth = depth_;
    variables_.push_back(std::move(variable));
}

std::vector<Path> Scope::paths(const std::function<bool(const Path&)>& is_wanted) const {
    Path path;
    std::vector<Path> found;
    collect(path, variables_, is_wanted, found);
    return found;
}

} // namespace fuzz
