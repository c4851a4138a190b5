"""Damage to a file, at random."""


def mangled(data, random):
    junk = [b",", b";", b'"', b"\n", b"\t", b"-1", b"1e999", b"9" * 30, b"nan", b"\xff", b"\0", b"(", b"", b"0", b"x"]
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(data) + 1)
        data = data[:at] + random.choice(junk) + data[at + random.choice([0, 1, 3, 40]) :]
    return data
