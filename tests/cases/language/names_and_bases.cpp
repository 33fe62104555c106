// std: c++17
// Names that the runtime also uses, classes that only a function can name, and bases that occur twice.
#include <cstdio>
#include <type_traits>
int left;
struct Part {
  int id = left;
  Part() { if (--left == 0) throw id; }
  Part(const Part&) : Part() {}
  ~Part() { std::printf("~Part %d\n", id); }
};
struct Owner { Part a, b; Owner() {} };
struct Task { Part Class, built; Task() {} };
template <class Members, class Access> struct Entry { Members found; Access other; Entry() {} };
class Frame { Part other, entry; };
struct Types : Owner, Task { Part Heritage; Types() {} };
template <class T> struct Point { T x, y; Point() {} };
static_assert(std::has_unique_object_representations_v<Point<int>> && std::is_standard_layout_v<Point<int>>);

template <class T> void sweep() {
  for (int point = 1;; ++point) try {
    left = point;
    T made;
    T copy = made;
    (void)copy;
    return;
  } catch (int) {}
}

template <class T> struct Shelf { void put(const T& row) { throw row.part.id; } };
void fill() {
  struct Table { struct Row { Part part; int hits; }; Shelf<Row> rows; };
  left = 9;
  Table().rows.put({{}, 0});
}

struct Header { Part part; };
struct Body { Part part; };
struct Message : Header, Body {};
Header header() { return {}; }
Body body() { return {}; }

struct Device { virtual ~Device() {} };
struct Port : virtual Device {};
struct Hub : Port {};
struct Dock : Hub, Port {};
struct Secret : private Port, virtual Device {};
struct Mixed : Hub, Secret {};
template <class T> void describe() {
  T object;
  Device& device = object;
  std::printf("%d %d ", !!dynamic_cast<Port*>(&device), !!dynamic_cast<Hub*>(&device));
  try { throw object; } catch (Port&) { std::puts("port"); } catch (Device&) { std::puts("device"); }
  try { throw &object; } catch (Port*) { std::puts("port"); } catch (Device*) { std::puts("device"); }
}

enum class type { plain };
struct Constant : std::integral_constant<type, type::plain> {};
namespace other { struct Note { int n = 1; }; }
struct Note { int n = 2; };
struct Notes : Note, other::Note {};
struct Sealed : private Note {};
template <class T> struct Box { T content; };
struct Boxed : Sealed, Box<Note> {};
struct Named : Note { int Note = 3; };
template <class T> struct Either : std::bool_constant<sizeof(T) == 1 || std::is_const<T>::value> {};
template <class Thrown, class Base> void finds() {
  try { throw Thrown(); } catch (const Base&) { std::puts("found"); }
}

int main() {
  finds<Constant, Constant::type>(), finds<Notes, Note>(), finds<Notes, other::Note>();
  finds<Boxed, Box<Note>>(), finds<Named, Note>(), finds<Either<char>, std::true_type>();
  sweep<Owner>(), sweep<Task>(), sweep<Entry<Part, Part>>(), sweep<Frame>(), sweep<Types>(), sweep<Point<Part>>();
  try { fill(); } catch (int id) { std::printf("caught %d\n", id); }
  left = 9;
  Message message{header(), body()};
  describe<Hub>(), describe<Dock>(), describe<Secret>(), describe<Mixed>();
}
