// c++ $(dethrow flags) save_document.cpp $(dethrow flags --link)
#include <cstdio>

#include "FWExcDef.h"

class DiskFull : public FW_XException {
 public:
  FW_DECLARE_EXCEPTION(DiskFull)
  explicit DiskFull(int page_number) : FW_XException(-34), page(page_number) {}
  int page;
};
FW_DEFINE_EXCEPTION(DiskFull, FW_XException)

// A throw closes it, because it registers itself.
class File {
 public:
  FW_DECLARE_AUTO(File)
  explicit File(const char* path) : name(path) {
    std::printf("open %s\n", name);
    FW_END_CONSTRUCTOR
  }
  ~File() {
    FW_START_DESTRUCTOR
    std::printf("close %s\n", name);
  }
  void write(int page) const {
    if (page > 2) FW_THROW(DiskFull(page));
  }

 private:
  const char* name;
};
FW_DEFINE_AUTO(File)

int main() {
  int saved = 0;
  FW_VOLATILE(saved);
  FW_TRY {
    File file("report.txt");
    for (; saved < 5; ++saved) file.write(saved + 1);
  }
  FW_CATCH_BEGIN
  FW_CATCH_REFERENCE(FW_XException, error) {
    std::printf("error %ld after %d pages\n", error.GetPlatformError(), saved);
    if (DiskFull* full = FW_DYNAMIC_CAST(DiskFull, &error)) std::printf("no room for page %d\n", full->page);
  }
  FW_CATCH_END
}
