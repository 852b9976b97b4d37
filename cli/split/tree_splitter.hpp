#pragma once

#include "split/plan_file.hpp"
#include "split/splitter.hpp"

#include <memory>

namespace aliquot::cli {

// There is a part for each node that can keep money, in the order of the file: its fees, its recipients, then itself.
std::unique_ptr<Splitter> make_tree_splitter(NamedTree tree);

} // namespace aliquot::cli
