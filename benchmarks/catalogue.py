"""How long it takes to index 5,000 unit files, and how much memory.

python benchmarks/catalogue.py

The files are made up, in the proportions and sizes of MegaMek's own: half are 'Mechs, and most carry a few pages of
background text. Each figure is of a whole new process, from the start of Python to the end of a first search.
"""

import os
import platform
import random
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

FILES, ROUNDS = 5_000, 3
INDEX = f"""
import sys
from wartable.megamek import Catalogue
catalogue = Catalogue(sys.argv[1])
assert len(catalogue.search()) == {FILES} and not catalogue.skipped
assert all(design.packed for design in catalogue._catalogue.sources), "each must have its record sheet"
"""
NOTICE = "# The files of the real collection begin with some twenty lines about their licence.\n" * 22
GEAR = ["Heat Sink", "Medium Laser (R)", "IS Endo Steel", "CLERLargeLaser (omnipod)", "IS Ammo SRM-6", "-Empty-"]
ARM = ["Shoulder", "Upper Arm Actuator", "Lower Arm Actuator", "Hand Actuator"]
LEG = ["Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator"]
FITTED = {
    **{f"{side} Arm": ARM for side in ("Left", "Right")},
    **{f"{side} Torso": ["Fusion Engine"] * 3 for side in ("Left", "Right")},
    "Center Torso": [*["Fusion Engine"] * 3, *["Gyro"] * 4, *["Fusion Engine"] * 3],
    "Head": ["Life Support", "Sensors", "Cockpit", "-Empty-", "Sensors", "Life Support"],
    **{f"{side} Leg": LEG for side in ("Left", "Right")},
}
ARMOR = ["LA", "RA", "LT", "RT", "CT", "HD", "LL", "RL", "RTL", "RTR", "RTC"]
SIDES = ["Body", "Front", "Right", "Left", "Rear", "Turret"]
TOPICS = ["overview", "capabilities", "deployment", "history"]


def words(rng: random.Random, count: int) -> str:
    return " ".join("".join(rng.choices("aeioubdklmnrstvä", k=rng.randint(2, 9))) for _ in range(count))


def mtf(rng: random.Random, name: str, texts: list[str]) -> str:
    lines = [f"chassis:{name}", "model:Mk 1", "Config:Biped", "techbase:Inner Sphere", "era:3050", "rules level:2"]
    lines += [f"mass:{rng.randrange(20, 105, 5)}", "engine:200 XL Engine", "walk mp:4", "jump mp:0", ""]
    lines += ["structure:IS Endo Steel", "myomer:Standard", "heat sinks:12 Single", "armor:Standard(Inner Sphere)"]
    lines += [f"{place} armor:9" for place in ARMOR] + ["", "Weapons:8", *["Medium Laser, Left Arm"] * 8, ""]
    for location, fitted in FITTED.items():
        lines += [f"{location}:", *fitted, *rng.choices(GEAR, k=12 - len(fitted)), ""]
    lines += [f"{topic}:{text}\n" for topic, text in zip(TOPICS, texts, strict=False)]
    return NOTICE + "\n".join(lines + [f"systemmanufacturer:ARMOR:{words(rng, 2)}"] * 6)


def blk(rng: random.Random, name: str, texts: list[str]) -> str:
    blocks = {"UnitType": "Tank", "Name": name, "Model": "", "year": 3050, "type": "IS Level 2", "cruiseMP": 4}
    blocks |= {"motion_type": "Tracked", "engine_type": 0, "armor": "30\n20\n20\n15\n30", "tonnage": "50.0"}
    blocks |= {f"{side} Equipment": "\n".join(rng.choices(GEAR[:5], k=4)) for side in SIDES}
    blocks |= dict(zip(TOPICS, texts, strict=False))
    return NOTICE + "".join(f"<{tag}>\n{value}\n</{tag}>\n\n" for tag, value in blocks.items())


def make(folder: Path) -> int:
    """Returns the bytes written."""
    rng, size = random.Random(1), 0
    texts = [words(rng, rng.randint(40, 250)) for _ in range(400)]
    for number in range(FILES):
        write = (mtf, blk)[number % 2]
        path = folder / f"era {number % 40}" / f"{number}.{write.__name__}"
        path.parent.mkdir(parents=True, exist_ok=True)
        text = write(rng, f"{words(rng, 1)} {number}", rng.sample(texts, rng.choice([0, 4, 4, 4])))
        size += path.write_bytes(text.replace("\n", "\r\n").encode())
    return size


def measure(source: Path | str) -> tuple[float, float, float]:
    """Processor seconds, seconds on the clock, and the most megabytes held."""
    start, child = perf_counter(), subprocess.Popen([sys.executable, "-c", INDEX, source])
    _, status, used = os.wait4(child.pid, 0)
    assert status == 0
    held = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return used.ru_utime + used.ru_stime, perf_counter() - start, held / 1e6


def main() -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "units")
        size = make(folder)
        print(f"Python {platform.python_version()}, {FILES:,} files, {size / 1e6:.0f} MB")
        for name, source in (("a folder", folder), ("a zip", shutil.make_archive(str(folder), "zip", folder))):
            processor, clock, held = min(measure(source) for _ in range(ROUNDS))
            print(f"{name:10} {processor:.2f} s of processor, {clock:.2f} s on the clock, {held:.0f} MB")


if __name__ == "__main__":
    main()
