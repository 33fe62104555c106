Item first{10}, second{(accept(2), 11)};
Holder() {}
static void fail() { Holder holder; }
