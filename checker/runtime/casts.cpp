// Finds base classes at run time, for handlers and for dynamic_cast.
#include "primitives.hpp"
#include "type_info.hpp"

#include <cstddef>

namespace assay::runtime {
namespace {

// A base-class subobject, as reached by one path of inheritance.
struct Subobject {
    const std::type_info* type;
    char* address;
    bool is_public = true;
    // These two identify it even without an address: the last virtual base on the path, and the offset in that.
    const std::type_info* virtual_base = nullptr;
    std::ptrdiff_t offset = 0;
};

// What lies before the place in a vtable that objects point to.
struct VtablePrefix {
    std::ptrdiff_t offset_to_whole;
    const std::type_info* whole_type;
};

const char* vtable_of(const void* object) noexcept { return *static_cast<const char* const*>(object); }

const VtablePrefix& prefix_of(const void* object) noexcept {
    return reinterpret_cast<const VtablePrefix*>(vtable_of(object))[-1];
}

Subobject base_of(const Subobject& derived, const BaseInfo& info) noexcept {
    Subobject base = derived;
    base.type = info.type;
    base.is_public = derived.is_public && (info.offset_and_flags & BaseInfo::public_flag) != 0;
    std::ptrdiff_t distance = info.offset_and_flags >> BaseInfo::offset_shift;
    if ((info.offset_and_flags & BaseInfo::virtual_flag) != 0) {
        base.virtual_base = info.type;
        base.offset = 0;
        if (derived.address == nullptr) return base;
        distance = *reinterpret_cast<const std::ptrdiff_t*>(vtable_of(derived.address) + distance);
    } else {
        base.offset += distance;
    }
    if (derived.address != nullptr) base.address += distance;
    return base;
}

// Visits the subobjects of one type, once for each path to them.
template <class Visit>
void for_each_of_type(const std::type_info& wanted, const Subobject& object, const Visit& visit) noexcept {
    if (is_same(*object.type, wanted)) return visit(object);
    const TypeInfo::Kind kind = kind_of(*object.type);
    if (kind == TypeInfo::Kind::single_base_class) {
        const auto& type = static_cast<const __cxxabiv1::__si_class_type_info&>(*object.type);
        for_each_of_type(wanted, base_of(object, {type.base, BaseInfo::public_flag}), visit);
    } else if (kind == TypeInfo::Kind::general_class) {
        const auto& type = static_cast<const __cxxabiv1::__vmi_class_type_info&>(*object.type);
        for (unsigned index = 0; index < type.base_count; ++index) {
            for_each_of_type(wanted, base_of(object, type.bases[index]), visit);
        }
    }
}

// Subobjects of one type. One of them is public if any path to it is.
class Candidates {
public:
    void add(const Subobject& found, bool is_public) noexcept {
        if (first_.type == nullptr) first_ = found;
        if (found.virtual_base != first_.virtual_base || found.offset != first_.offset) is_ambiguous_ = true;
        if (is_public) is_public_ = true;
    }

    bool is_unique_and_public() const noexcept { return is_public_ && !is_ambiguous_; }
    void* address() const noexcept { return first_.address; }

private:
    Subobject first_{nullptr, nullptr};
    bool is_public_ = false;
    bool is_ambiguous_ = false;
};

} // namespace

bool convert_to_base(const std::type_info& type, const std::type_info& base, void*& object) noexcept {
    Candidates bases;
    for_each_of_type(base, {&type, static_cast<char*>(object)},
                     [&](const Subobject& found) { bases.add(found, found.is_public); });
    if (!bases.is_unique_and_public()) return false;
    object = bases.address();
    return true;
}

extern "C" void* __dynamic_cast(void* source, const std::type_info* source_type, const std::type_info* target_type,
                                std::ptrdiff_t) noexcept {
    const Subobject whole{prefix_of(source).whole_type, static_cast<char*>(source) + prefix_of(source).offset_to_whole};
    if (prefix_of(whole.address).whole_type != whole.type) {
        fail("dynamic_cast is used on a part of an object outside the base under construction");
    }
    // First a cast down, to the one target that the source is a public base of.
    Candidates derived;
    for_each_of_type(*target_type, whole, [&](const Subobject& target) {
        for_each_of_type(*source_type, {target.type, target.address}, [&](const Subobject& found) {
            if (found.address == source) derived.add(target, found.is_public);
        });
    });
    if (derived.is_unique_and_public()) return derived.address();

    // Then a cast across, by way of the whole object.
    Candidates sources;
    for_each_of_type(*source_type, whole, [&](const Subobject& found) {
        if (found.address == source) sources.add(found, found.is_public);
    });
    void* target = whole.address;
    return sources.is_unique_and_public() && convert_to_base(*whole.type, *target_type, target) ? target : nullptr;
}

} // namespace assay::runtime
