// RE (SIGABRT): lets an exception escape.
#include <stdexcept>

int main() {
    throw std::runtime_error("no answer");
}
