// The vtables of the type_info classes, and the rules by which a handler matches an exception.
#include "type_info.hpp"

#include "primitives.hpp"

#include <cstddef>

using Kind = assay::runtime::TypeInfo::Kind;

namespace std {

type_info::~type_info() = default;

bool type_info::__is_pointer_p() const { return assay::runtime::kind_of(*this) == Kind::pointer; }

bool type_info::__is_function_p() const { return assay::runtime::kind_of(*this) == Kind::function; }

bool type_info::__do_catch(const type_info*, void**, unsigned) const {
    assay::runtime::unsupported("a call to `std::type_info::__do_catch`");
}

bool type_info::__do_upcast(const __cxxabiv1::__class_type_info*, void**) const {
    assay::runtime::unsupported("a call to `std::type_info::__do_upcast`");
}

} // namespace std

namespace __cxxabiv1 {

// With this definition the compiler emits the type_info of each fundamental type, and of pointers to it.
__fundamental_type_info::~__fundamental_type_info() = default;

Kind __array_type_info::kind() const noexcept { return Kind::plain; }
Kind __enum_type_info::kind() const noexcept { return Kind::plain; }
Kind __function_type_info::kind() const noexcept { return Kind::function; }
Kind __class_type_info::kind() const noexcept { return Kind::baseless_class; }
Kind __si_class_type_info::kind() const noexcept { return Kind::single_base_class; }
Kind __vmi_class_type_info::kind() const noexcept { return Kind::general_class; }
Kind __pointer_type_info::kind() const noexcept { return Kind::pointer; }
Kind __pointer_to_member_type_info::kind() const noexcept { return Kind::member_pointer; }

} // namespace __cxxabiv1

namespace assay::runtime {
namespace {

using MemberPointerInfo = __cxxabiv1::__pointer_to_member_type_info;

bool is_pointer_like(Kind kind) noexcept { return kind == Kind::pointer || kind == Kind::member_pointer; }

void* null_for(const PointerInfo& handler) noexcept {
    static int TypeInfo::* const null_member = nullptr;
    static void (TypeInfo::* const null_method)() = nullptr;
    if (handler.kind() == Kind::pointer) return nullptr;
    if (handler.pointee->__is_function_p()) return const_cast<void*>(static_cast<const void*>(&null_method));
    return const_cast<void*>(static_cast<const void*>(&null_member));
}

// A conversion may add const and volatile, and drop noexcept.
bool qualifiers_convert(unsigned from, unsigned to) noexcept {
    return ((from ^ PointerInfo::noexcept_flag) & ~(to ^ PointerInfo::noexcept_flag)) == 0;
}

bool pointer_converts(const PointerInfo& from, const PointerInfo& to, bool is_outermost, void*& object) noexcept {
    if (from.kind() != to.kind() || !qualifiers_convert(from.flags, to.flags)) return false;
    if (to.kind() == Kind::member_pointer && !is_same(*static_cast<const MemberPointerInfo&>(from).owner,
                                                      *static_cast<const MemberPointerInfo&>(to).owner)) {
        return false;
    }
    if (is_same(*from.pointee, *to.pointee)) return true;
    if (is_pointer_like(kind_of(*to.pointee))) {
        if (is_same(*from.pointee, typeid(std::nullptr_t)))
            unsupported("catching a pointer to nullptr_t as another type");
        // Below a level that is not const, the types must be the same.
        return (to.flags & PointerInfo::const_flag) != 0 && is_pointer_like(kind_of(*from.pointee)) &&
               pointer_converts(static_cast<const PointerInfo&>(*from.pointee),
                                static_cast<const PointerInfo&>(*to.pointee), false, object);
    }
    if (!is_outermost) return false;
    if (to.kind() == Kind::member_pointer) {
        // The language says no and libstdc++ says yes.
        void* no_object = nullptr;
        if (convert_to_base(*from.pointee, *to.pointee, no_object)) {
            unsupported("catching a pointer to a member as one to a member of its base type");
        }
        return false;
    }
    if (is_same(*to.pointee, typeid(void))) return !from.pointee->__is_function_p();
    return convert_to_base(*from.pointee, *to.pointee, object);
}

} // namespace

bool is_same(const std::type_info& first, const std::type_info& second) noexcept {
    if (&first == &second) return true;
    const char* other = second.name();
    for (const char* name = first.name(); *name == *other; ++name, ++other) {
        if (*name == '\0') return true;
    }
    return false;
}

bool handler_matches(const std::type_info& handler, const std::type_info& thrown, void*& object) noexcept {
    if (is_same(handler, thrown)) return true;
    if (!is_pointer_like(kind_of(handler))) return convert_to_base(thrown, handler, object);
    const auto& wanted = static_cast<const PointerInfo&>(handler);
    if (is_same(thrown, typeid(std::nullptr_t))) {
        object = null_for(wanted);
        return true;
    }
    return is_pointer_like(kind_of(thrown)) &&
           pointer_converts(static_cast<const PointerInfo&>(thrown), wanted, true, object);
}

} // namespace assay::runtime
