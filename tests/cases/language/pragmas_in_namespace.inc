struct Fault : Item {};
inline void fail() { Item item{8}; throw Fault{{9}}; }
