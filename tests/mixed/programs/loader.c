/* A host that knows nothing of dethrow. It loads each plugin, and runs and unloads them in the same order. */
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char** paths) {
  void* plugins[8];
  for (int i = 1; i < count; ++i)
    if (!(plugins[i] = dlopen(paths[i], RTLD_NOW))) return puts(dlerror());
  for (int i = 1; i < count; ++i) {
    ((void (*)(void))dlsym(plugins[i], "run"))();
    dlclose(plugins[i]);
  }
}
