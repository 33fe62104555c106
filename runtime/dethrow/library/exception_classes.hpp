// Clang cannot list the bases of a class, but it can say whether one of the library's exception classes is among them.
#ifndef DETHROW_LIBRARY_EXCEPTION_CLASSES_HPP
#define DETHROW_LIBRARY_EXCEPTION_CLASSES_HPP
#pragma GCC system_header

#include "../core/traits.hpp"

#ifdef __clang__
#pragma GCC visibility push(default)
namespace std {
class exception;
class bad_alloc;
class bad_cast;
class bad_typeid;
class logic_error;
class domain_error;
class invalid_argument;
class length_error;
class out_of_range;
class runtime_error;
class overflow_error;
class range_error;
class underflow_error;
#if __has_include(<bits/c++config.h>)
class system_error;
#define DETHROW_SYSTEM_ERROR std::system_error,
#else
#define DETHROW_SYSTEM_ERROR
#endif
}  // namespace std
#pragma GCC visibility pop

namespace dethrow {

template <class T, class... Candidates> struct FirstBase : Is<Types<>> {};
template <class T, class B, class... Rest>
struct FirstBase<T, B, Rest...>
    : Choose<__is_base_of(B, T) && !Same<B, Plain<T>>::value, Is<Types<B>>, FirstBase<T, Rest...>>::type {};

// Each class comes before its own bases, so the nearest is found.
template <class T, bool = __is_base_of(std::exception, T)> struct NearestLibraryBase : Is<Types<>> {};
template <class T>
struct NearestLibraryBase<T, true>
    : FirstBase<T, DETHROW_SYSTEM_ERROR std::overflow_error, std::range_error, std::underflow_error, std::runtime_error,
                std::domain_error, std::invalid_argument, std::length_error, std::out_of_range, std::logic_error,
                std::bad_alloc, std::bad_cast, std::bad_typeid, std::exception> {};

template <class T> using LibraryBases = typename NearestLibraryBase<T>::type;

}  // namespace dethrow
#undef DETHROW_SYSTEM_ERROR
#endif

#endif
