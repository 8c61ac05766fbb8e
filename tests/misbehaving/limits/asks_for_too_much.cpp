// MLE: dies of std::bad_alloc.
#include <new>

int main() {
    char *volatile block = new char[1L << 60];
    return !block;
}
