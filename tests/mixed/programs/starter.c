/* The main function of a program whose work is in `run`. */
void run(void);

int main(void) { run(); }
