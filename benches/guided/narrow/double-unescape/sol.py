# Fault: "&amp;" is decoded before "&quot;", so "&amp;quot;" is decoded twice.
ENTITIES = [("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&"), ("&quot;", '"')]


def main():
    text = input()
    for entity, character in ENTITIES:
        text = text.replace(entity, character)
    print(text)


main()
