Item each{20};
try { ++tries; work(); } catch (int n) { std::printf("%d: %d\n", tries, n); } catch (const Item&) { std::puts("item"); }
