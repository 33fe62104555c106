// What makes a descriptor a std::type_info to compiled code.
#ifndef DETHROW_DESCRIPTOR_VTABLE_HPP
#define DETHROW_DESCRIPTOR_VTABLE_HPP
#pragma GCC system_header

#include "access.hpp"
#include "../port/linkage.h"

namespace dethrow {

#if DETHROW_LIBRARY_THROWS
inline bool is_function(const Type* described);
inline bool converts_to_base(const Type* type, const Type* wanted, void** pointer);

extern const Type plain_type_info DETHROW_ABI_SYMBOL("_ZTISt9type_info");
extern const Type pointer_type_info DETHROW_ABI_SYMBOL("_ZTIN10__cxxabiv119__pointer_type_infoE");

// The slots of libstdc++'s std::type_info, whose virtual functions a compiled handler calls on the thrown type.
template <bool IsPointer> struct DescriptorVtable {
  long mark;  // In place of the offset to the top, which is zero in the library's.
  const Type* own_type;
  const void* destructors[2];
  bool (*is_pointer)();
  bool (*is_function)(const Type*);
  const void* catches;  // Only a handler's type is asked that.
  bool (*converts_to_base)(const Type*, const Type*, void**);

  static bool answer() { return IsPointer; }
  DETHROW_MODULE_DATA static const DescriptorVtable value;
};

template <bool IsPointer>
const DescriptorVtable<IsPointer> DescriptorVtable<IsPointer>::value = {
    1, IsPointer ? &pointer_type_info : &plain_type_info, {}, &answer, &dethrow::is_function, nullptr,
    &dethrow::converts_to_base};

#define DETHROW_DESCRIPTOR_VPTR(is_pointer) ::dethrow::DescriptorVtable<(is_pointer)>::value.destructors
inline bool is_descriptor_vptr(const void* vptr) { return static_cast<const long*>(vptr)[-2]; }

#elif DETHROW_TYPE_NAMES
extern const void* const type_info_vtable[] __asm__(DETHROW_SYMBOL_NAME("_ZTVSt9type_info")) DETHROW_VISIBLE;

#define DETHROW_DESCRIPTOR_VPTR(is_pointer) (::dethrow::type_info_vtable + 2)
inline bool is_descriptor_vptr(const void* vptr) { return vptr == type_info_vtable + 2; }
#endif

}  // namespace dethrow

#endif
