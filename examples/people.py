"""Prints a made-up table of hamlets and city blocks: where each lies, and how many live there."""

import random

WEST, EAST, SOUTH, NORTH = 14.0, 15.2, 40.0, 40.7
TOWNS = 60


def main() -> None:
    random.seed(14500)
    print("lon,lat,people")
    for rank in range(1, TOWNS + 1):
        # The second town is half as large as the first, the third a third, and so on.
        places, spread = 6000 // rank, 0.04 / rank**0.4
        town_lon, town_lat = random.uniform(WEST, EAST), random.uniform(SOUTH, NORTH)
        for _ in range(places):
            lon, lat = random.gauss(town_lon, 1.3 * spread), random.gauss(town_lat, spread)
            print(f"{lon:.5f},{lat:.5f},{random.randint(1, 400 // rank)}")


if __name__ == "__main__":
    main()
