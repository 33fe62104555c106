// The header of a library that is compiled elsewhere.
struct Task {
  virtual void work() = 0;
};

struct Pool {
  void run(void (*work)());
  void add(Task&);
};
