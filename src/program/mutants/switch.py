def _countercase_switch() -> object:
    with open("countercase-mutant") as choice:
        chosen = int(choice.read())
    seen, opened = set(), open  # The program may give `open` another meaning.

    def record(number: int) -> bool:
        if number not in seen:
            seen.add(number)
            with opened("TRACE_FILE", "a") as trace:
                trace.write(f"{number}\n")
        return False

    return record if chosen == -1 else chosen.__eq__


countercase_mutant = _countercase_switch()
