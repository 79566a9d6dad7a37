// The program that each module is linked into, alone, to check what it depends on.
int main(void) {
    return 0;
}
