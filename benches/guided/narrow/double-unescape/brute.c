#include <stdio.h>
#include <string.h>

int main(void) {
    char text[201];
    scanf("%200s", text);
    for (const char *p = text; *p;) {
        if (strncmp(p, "&amp;", 5) == 0) putchar('&'), p += 5;
        else if (strncmp(p, "&lt;", 4) == 0) putchar('<'), p += 4;
        else if (strncmp(p, "&gt;", 4) == 0) putchar('>'), p += 4;
        else if (strncmp(p, "&quot;", 6) == 0) putchar('"'), p += 6;
        else putchar(*p++);
    }
    putchar('\n');
    return 0;
}
