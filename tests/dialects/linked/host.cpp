// Throws and casts across a library that dlopen loads.
#include <dlfcn.h>

#include "plugin.h"

template <class Function> Function* find(void* library, const char* name) {
  return reinterpret_cast<Function*>(dlsym(library, name));
}

int main(int, char** arguments) {
  void* library = dlopen(arguments[1], RTLD_NOW | RTLD_LOCAL);
  if (!library) return std::puts(dlerror());

  Shape* shape = find<Shape*()>(library, "make_shape")();
  std::printf("letters %d\n", tcu_rttiDynamicCast<Named>(shape)->letters);
  std::printf("kinds %d %d\n", tcu_isKindOf<Circle>(*shape), tcu_isKindOf<Square>(*shape));
  std::printf("id %d\n", tcu_rttiTypeId(*shape) == TCU_RTTI_TYPE_ID(Circle));
  delete shape;

  TCU_X_TRY { Lock lock("host"); find<void(int)>(library, "fail")(-3); }
  TCU_X_CATCH(FW_XException, error) { std::printf("host caught %ld\n", error.GetPlatformError()); }
  TCU_X_END_TRY

  const auto call_back = find<int(void (*)())>(library, "call_back");
  const int code = call_back([] { Lock lock("callback"); FW_THROW(FW_XException(8)); });
  std::printf("plugin caught %d\n", code);
}
