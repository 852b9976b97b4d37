// What a view may be made from.
#pragma once

#include <span>
#include <type_traits>

namespace aliquot::detail {

// A list of elements that outlives the expression which names it: a variable, or a span.
template <class List, class Element>
concept Borrowed = std::is_convertible_v<List, std::span<const Element>> &&
                   (std::is_lvalue_reference_v<List> || std::ranges::enable_borrowed_range<std::remove_cvref_t<List>>);

} // namespace aliquot::detail
