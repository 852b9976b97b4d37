// The type_info objects that the compiler emits, as the Itanium C++ ABI lays them out.
#pragma once

#include <typeinfo>

namespace assay::runtime {

// Every type_info is one of these. Its vtable is small, since each program with a virtual function links it.
struct TypeInfo : std::type_info {
    enum class Kind { plain, function, baseless_class, single_base_class, general_class, pointer, member_pointer };
    virtual Kind kind() const noexcept = 0;
};

inline TypeInfo::Kind kind_of(const std::type_info& type) noexcept { return static_cast<const TypeInfo&>(type).kind(); }

// What operator== says, without the cost of a strcmp that reads both names to their ends.
bool is_same(const std::type_info& first, const std::type_info& second) noexcept;

struct PointerInfo : TypeInfo {
    static constexpr unsigned const_flag = 0x1;
    static constexpr unsigned noexcept_flag = 0x40;

    unsigned flags;
    const std::type_info* pointee;
};

struct BaseInfo {
    static constexpr long virtual_flag = 0x1;
    static constexpr long public_flag = 0x2;
    static constexpr int offset_shift = 8;

    const std::type_info* type;
    // For a virtual base, the offset is that of the vtable's entry that locates it.
    long offset_and_flags;
};

// Whether a handler of that type takes the exception. If so, `object` becomes what the handler is given: the value of a
// pointer, and the address of anything else.
bool handler_matches(const std::type_info& handler, const std::type_info& thrown, void*& object) noexcept;

// Whether the base is public and unambiguous. If so, `object`, which may be null, is moved to it.
bool convert_to_base(const std::type_info& type, const std::type_info& base, void*& object) noexcept;

} // namespace assay::runtime

namespace __cxxabiv1 {

struct __fundamental_type_info : assay::runtime::TypeInfo {
    ~__fundamental_type_info() override;
    Kind kind() const noexcept override { return Kind::plain; }
};

struct __array_type_info : assay::runtime::TypeInfo {
    Kind kind() const noexcept override;
};

struct __enum_type_info : assay::runtime::TypeInfo {
    Kind kind() const noexcept override;
};

struct __function_type_info : assay::runtime::TypeInfo {
    Kind kind() const noexcept override;
};

class __class_type_info : public assay::runtime::TypeInfo {
public:
    Kind kind() const noexcept override;
};

// Its one base is public, not virtual, and at offset zero.
struct __si_class_type_info : assay::runtime::TypeInfo {
    Kind kind() const noexcept override;

    const std::type_info* base;
};

struct __vmi_class_type_info : assay::runtime::TypeInfo {
    Kind kind() const noexcept override;

    unsigned flags;
    unsigned base_count;
    assay::runtime::BaseInfo bases[];
};

struct __pointer_type_info : assay::runtime::PointerInfo {
    Kind kind() const noexcept override;
};

struct __pointer_to_member_type_info : assay::runtime::PointerInfo {
    Kind kind() const noexcept override;

    const std::type_info* owner;
};

} // namespace __cxxabiv1
