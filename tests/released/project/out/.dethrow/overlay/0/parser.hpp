// A third party's header, which goes into the overlay.
#pragma once
#include <typeinfo>
#include <dethrow/runtime.hpp>
struct Node { virtual ~Node() {} DETHROW_REGISTER_ROOT(Node) };
struct Leaf : Node { DETHROW_BASES(Node)  DETHROW_REGISTER_ROOT(Leaf) };

inline bool is_leaf(const Node* node) { return DETHROW_TYPEID_OF_POINTEE(node) == DETHROW_TYPEID(Leaf); }

inline int parse(char digit, int& failures) {
  DETHROW_TRY {
    if (digit < '0' || digit > '9') DETHROW_THROW(digit);
  } DETHROW_CATCH_TYPE(...) {
    ++failures;
    DETHROW_RETHROW();
  } DETHROW_END_TRY
  return digit - '0';
}
