// Asks about a type that the asking code cannot name. translator/analysis/shapes.py is the other half.
#ifndef DETHROW_SHAPES_HPP
#define DETHROW_SHAPES_HPP
#pragma GCC system_header

#include "../core/traits.hpp"

namespace dethrow {

// A shape is one of these, or a class of the namespace `class_names`, or a reference to one, which may be const.
namespace shape {
struct Any;
struct Scalar;
struct Pointer;
struct Array;
template <class... ResultAndParameters> struct Call;
template <class Name, class... Arguments> struct Instance;
}  // namespace shape

// DETHROW_NAMED declares a class here, and a function that finds the class of that name within another.
namespace class_names {}

template <class Shape, class T> struct HasShape;

// It stops at the first that differs, so as to instantiate no class without need.
template <class Shapes, class List> struct HaveShapes : Same<Shapes, List> {};
template <class Shape, class... Shapes, class T, class... Rest>
struct HaveShapes<Types<Shape, Shapes...>, Types<T, Rest...>>
    : Choose<sizeof...(Shapes) == sizeof...(Rest) && HasShape<Shape, T>::value,
             HaveShapes<Types<Shapes...>, Types<Rest...>>, No>::type {};

template <class R, class... P> Types<R, P...> parts_of(R (*)(P...));
template <class R, class C, class... P> Types<R, P...> parts_of(R (C::*)(P...));
template <class R, class C, class... P> Types<R, P...> parts_of(R (C::*)(P...) const);
template <class F> auto signature_of(Rank<2>) -> decltype(::dethrow::parts_of(&F::operator()));
template <class F> auto signature_of(Rank<1>) -> decltype(::dethrow::parts_of(some<F>()));
template <class F> No signature_of(Rank<0>);

// Every class has itself as a member, under its own name.
template <class Name, class T>
auto is_named(Rank<1>) -> Same<decltype(dethrow_member_named(some<Name*>(), some<Is<T>*>())), T*>;
template <class Name, class T> No is_named(Rank<0>);

template <class T> struct KindOf : Choose<__is_class(T) || __is_union(T) || IsFunction<T>::value, No, shape::Scalar> {};
template <class T> struct KindOf<T*> : Is<shape::Pointer> {};
template <class T> struct KindOf<T[]> : Is<shape::Array> {};
template <class T, size_t N> struct KindOf<T[N]> : Is<shape::Array> {};

template <class Name, class T> struct IsOfKind : decltype(is_named<Name, T>(Rank<1>())) {};
template <class T> struct IsOfKind<shape::Scalar, T> : Same<shape::Scalar, typename KindOf<T>::type> {};
template <class T> struct IsOfKind<shape::Pointer, T> : Same<shape::Pointer, typename KindOf<T>::type> {};
template <class T> struct IsOfKind<shape::Array, T> : Same<shape::Array, typename KindOf<T>::type> {};
template <class T> struct IsOfKind<shape::Any, T> : Yes {};
template <class... P, class T>
struct IsOfKind<shape::Call<P...>, T> : HaveShapes<Types<P...>, decltype(signature_of<T>(Rank<2>()))> {};
template <class Name, class... S, class T> struct IsOfKind<shape::Instance<Name, S...>, T> : No {};
template <class Name, class... S, template <class...> class C, class... A>
struct IsOfKind<shape::Instance<Name, S...>, C<A...>>
    : Choose<IsOfKind<Name, C<A...>>::value, HaveShapes<Types<S...>, Types<A...>>, No>::type {};

template <class T> using IsConst = Same<const T, T>;
template <class T> struct IsClassName : Yes {};
template <> struct IsClassName<shape::Any> : No {};
template <> struct IsClassName<shape::Scalar> : No {};
template <> struct IsClassName<shape::Pointer> : No {};
template <> struct IsClassName<shape::Array> : No {};
template <class... P> struct IsClassName<shape::Call<P...>> : No {};

// Only for a class that is asked for by name does const count.
template <class Shape, class T>
struct HasReferentShape : Choose<IsClassName<Plain<Shape>>::value && IsConst<Shape>::value != IsConst<T>::value, No,
                                 IsOfKind<Plain<Shape>, Plain<T>>>::type {};

template <class Shape, class T>
struct HasShape : Choose<IsReference<T>::value, Same<Shape, shape::Any>, IsOfKind<Shape, Plain<T>>>::type {};
template <class Shape, class T> struct HasShape<Shape&, T> : No {};
template <class Shape, class T> struct HasShape<Shape&&, T> : No {};
template <class Shape, class T> struct HasShape<Shape&, T&> : HasReferentShape<Shape, T> {};
template <class Shape, class T> struct HasShape<Shape&&, T&&> : HasReferentShape<Shape, T> {};

}  // namespace dethrow

#endif
