"""A tiny invented data set in MultiWOZ's layout."""

import json
import zipfile

from scambait.research.multiwoz.corpus import Turn

RESTAURANTS = [
    {"name": name, "food": food, "phone": f"0163296000{n}", "postcode": f"zz{n}1aa", "id": n}
    for n, (name, food) in enumerate([("the blue ladle", "thai"), ("red oven", "italian")])
]


def dialogue(venue):
    def state(*booked):
        return {"restaurant": {"book": {"booked": list(booked)}, "semi": {"food": venue["food"]}}}

    return {
        "goal": {"restaurant": {"info": {"food": venue["food"]}, "reqt": ["phone"]}, "taxi": {}},
        "log": [
            {"text": f"I'd like {venue['food']} food.", "metadata": {}},
            {"text": f"Try {venue['name']}, on {venue['phone']}.", "metadata": state()},
            {"text": "Book it, please.", "metadata": {}},
            {"text": "Your reference is ABCDEFGH.", "metadata": state({"reference": "ABCDEFGH"})},
        ],
    }


def write_zip(folder, **replaced):
    files = {
        "data": json.dumps({f"D{n}.json": dialogue(RESTAURANTS[n % 2]) for n in range(10)}),
        "valListFile": "D6.json\nD7.json\n",
        "testListFile": "D8.json\nD9.json\n",
        "restaurant_db": json.dumps(RESTAURANTS),
        "hotel_db": "[]",
        "attraction_db": "[]",
    }
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / "MultiWOZ_2.0.zip", "w") as archive:
        for name, text in (files | replaced).items():
            if text is not None:
                archive.writestr(f"MULTIWOZ2 2/{name}.json", text)
    return folder


def turn(dialogue, user="", reply="", previous=""):
    return Turn(dialogue, 1, previous, user, reply)
