// Empty members and bases that run code between the parts of a class.
#ifndef DETHROW_MACROS_MARKERS_HPP
#define DETHROW_MACROS_MARKERS_HPP
#pragma GCC system_header

// The class is followed by a member, or else by the kind of marker and what that kind takes.
#define DETHROW_MARK(Class, ...) DETHROW_MARK_CHOICE(__VA_ARGS__, DETHROW_MARK_ALONE, )(Class, __VA_ARGS__)
// After a lone member comes the name above, which then makes two arguments and moves the choice along.
#define DETHROW_MARK_CHOICE(first, second, ...) DETHROW_SECOND(second(), DETHROW_MARK_OF_KIND, )
#define DETHROW_MARK_ALONE() , DETHROW_MARK_after
#define DETHROW_SECOND(...) DETHROW_SECOND_OF(__VA_ARGS__)
#define DETHROW_SECOND_OF(first, second, ...) second
#define DETHROW_MARK_OF_KIND(Class, kind, ...) DETHROW_MARK_##kind(Class, __VA_ARGS__)

#ifdef DETHROW_NATIVE
#define DETHROW_MARKER(Class, name, Task, members_built, ...)
#define DETHROW_MARK_name(Class, ...)
#define DETHROW_MARK_dense(Class, ...)
#define DETHROW_MARK_last(Class, ...)
#define DETHROW_MARK_making(index, ...)
#define DETHROW_MARK_made(index, ...)
#define DETHROW_MARK_copying(index, ...)
#define DETHROW_MARK_copied_whole(index, ...)
#define DETHROW_MARK_captured(index, ...)
#define DETHROW_MARK_captures_end(index, ...)
// These follow a comma in a list of bases, so they cannot be nothing.
#define DETHROW_MARK_bases(Class, count, ...) private ::dethrow::EmptyBase<DETHROW_UNWRAP Class, count>
#define DETHROW_MARK_base_destroyed(Class, index, ...) private ::dethrow::EmptyBase<DETHROW_UNWRAP Class, ~(2u * index)>
#define DETHROW_MARK_base_destroying(Class, index, ...) \
  private ::dethrow::EmptyBase<DETHROW_UNWRAP Class, ~(2u * index + 1)>
#define DETHROW_MARK_last_base(Class, ...) private ::dethrow::EmptyBase<DETHROW_UNWRAP Class, ~0u>
#define DETHROW_MARK_virtual_bases(Class, count, ...) private ::dethrow::EmptyVirtualBase<DETHROW_UNWRAP Class, count>

#else
// Every name in it has our prefix, so that none can hide the class's own or a member's.
#define DETHROW_MARKER(Class, name, Task, members_built, ...)                                           \
  struct dethrow_place_##name {                                                                         \
    typedef ::dethrow::Task dethrow_Task DETHROW_UNUSED;                                                \
    typedef Class dethrow_Owner DETHROW_UNUSED;                                                         \
    static unsigned dethrow_built() { return ::dethrow::BaseCount<Class*>::value + members_built; }     \
    DETHROW_INLINE static Class* dethrow_owner(void* dethrow_at) {                                      \
      _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Winvalid-offsetof\"")           \
      const ::dethrow::size_t dethrow_offset = __builtin_offsetof(Class, dethrow_marker_##name);        \
      _Pragma("GCC diagnostic pop")                                                                     \
      return reinterpret_cast<Class*>(static_cast<char*>(dethrow_at) - dethrow_offset);                 \
    }                                                                                                   \
  };                                                                                                    \
  DETHROW_NO_ADDRESS ::dethrow::MemberMarker<dethrow_place_##name, __VA_ARGS__,                          \
                                             decltype(dethrow_density(::dethrow::some<Class**>()))>     \
      dethrow_marker_##name;
#define DETHROW_MARK_making(index, ...) dethrow_making_##index = ::dethrow::MakingCapture<__VA_ARGS__>(),
#define DETHROW_MARK_made(index, ...) , dethrow_made_##index = ::dethrow::MadeCapture<__VA_ARGS__>()
#define DETHROW_MARK_copying(index, ...) dethrow_copying_##index = ::dethrow::BeforeAggregate<__VA_ARGS__>(),
#define DETHROW_MARK_copied_whole(index, ...) , dethrow_copied_##index = ::dethrow::AfterAggregate<__VA_ARGS__>()
#define DETHROW_MARK_captured(index, ...) , dethrow_mark_##index = ::dethrow::AfterCapture<__VA_ARGS__>()
#define DETHROW_MARK_captures_end(index, ...) , dethrow_mark_##index = ::dethrow::AfterCaptures<__VA_ARGS__>()
#define DETHROW_MARK_last(Class, ...) DETHROW_NO_ADDRESS ::dethrow::LastPart<Class> dethrow_last_part;
#define DETHROW_MARK_last_base(Class, ...) private ::dethrow::LastPart<DETHROW_UNWRAP Class>
#define DETHROW_MARK_dense(Class, ...) \
  friend ::dethrow::Yes dethrow_density(Class**) { return {}; }
#define DETHROW_MARK_name(Class, ...) \
  friend struct ::dethrow::Access;    \
  static const char* dethrow_name() { return #Class "," #__VA_ARGS__; }
#define DETHROW_MARK_bases(Class, count, ...)                                   \
  private ::dethrow::Marker<::dethrow::AfterBases<DETHROW_UNWRAP Class, count>, \
                            ::dethrow::AnyNeedsCleanup<__VA_ARGS__>::value>
#define DETHROW_MARK_AROUND(Class, index, Task, ...)                                             \
  private ::dethrow::Marker<::dethrow::AroundBase<DETHROW_UNWRAP Class, index, ::dethrow::Task>, \
                            ::dethrow::NeedsCleanup<__VA_ARGS__>::value>
#define DETHROW_MARK_base_destroyed(Class, index, ...) DETHROW_MARK_AROUND(Class, index, Destroyed, __VA_ARGS__)
#define DETHROW_MARK_base_destroying(Class, index, ...) DETHROW_MARK_AROUND(Class, index, Destroying, __VA_ARGS__)
#define DETHROW_MARK_virtual_bases(Class, count, ...) \
  public virtual ::dethrow::VirtualMarker<DETHROW_UNWRAP Class, count, ::dethrow::AnyNeedsCleanup<__VA_ARGS__>::value>
#endif

#define DETHROW_MARK_MEMBER(Class, member, Task) \
  DETHROW_MARKER(Class, after_##member, Task, dethrow_index_of_##member + 1, ::dethrow::NeedsCleanup<decltype(member)>)
#define DETHROW_MARK_after(Class, member) DETHROW_MARK_MEMBER(Class, member, Progress)
#define DETHROW_MARK_copied(Class, member) DETHROW_MARK_MEMBER(Class, member, CopyProgress)
#define DETHROW_MARK_before(Class, member, ...) \
  DETHROW_MARKER(Class, before_##member, Progress, dethrow_index_of_##member, ::dethrow::NeedsCleanup<__VA_ARGS__>)
#define DETHROW_MARK_start(Class, ...) \
  DETHROW_MARKER(Class, start, Progress, 0, ::dethrow::AnyNeedsCleanup<__VA_ARGS__>)
#define DETHROW_MARK_end(Class, ...) DETHROW_MARKER(Class, end, Completion, 0, ::dethrow::AnyNeedsCleanup<__VA_ARGS__>)
#define DETHROW_MARK_destroyed(Class, member, ...) \
  DETHROW_MARKER(Class, destroyed_##member, Destroyed, 0, ::dethrow::NeedsCleanup<__VA_ARGS__>)
#define DETHROW_MARK_destroying(Class, member)                                      \
  DETHROW_MARKER(Class, destroying_##member, Destroying, dethrow_index_of_##member, \
                 ::dethrow::NeedsCleanup<decltype(member)>)
#define DETHROW_MARK_vptrs(Class, ...) DETHROW_MARKER(Class, vptrs, Remembering, 0, ::dethrow::Yes)

#endif
