"""Small files in other tools' formats, written for these tests."""

import base64
import io
import json
import zipfile
from xml.sax.saxutils import escape, quoteattr

from PIL import Image


def picture(form="PNG", size=(40, 30), colour=(200, 40, 40)):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), form)
    return file.getvalue()


def xy(x, y):
    return {"x": x, "y": y}


def portal(one, other, closed=True):
    return {"position": xy(0.1, 1), "bounds": [xy(*one), xy(*other)], "closed": closed}


def uvtt(walls=(), objects=(), portals=(), lights=(), origin=(0, 0), size=(20, 10), image=b""):
    keys = {
        "resolution": {"map_origin": xy(*origin), "map_size": xy(*size), "pixels_per_grid": 64},
        "line_of_sight": [[xy(*point) for point in line] for line in walls],
        "objects_line_of_sight": [[xy(*point) for point in line] for line in objects],
        "portals": list(portals),
        "lights": [{"position": xy(*at), "range": 5, "color": "FFeccd8b", "intensity": 3.0} for at in lights],
        "image": image if isinstance(image, str) else base64.b64encode(image).decode(),
    }
    return json.dumps({key: value for key, value in keys.items() if value}, indent=1)


def tmx(body, attributes='orientation="orthogonal"'):
    return f'<?xml version="1.0"?>\n<map {attributes} width="20" height="10" tilewidth="32" tileheight="32">\n{body}\n</map>'


def tmj(*layers):
    return json.dumps({"type": "map", "width": 20, "height": 10, "tilewidth": 32, "tileheight": 32, "layers": layers})


def tile_layer(name, *rows, keys=""):
    """Each letter is a tile's gid, and a dot is none."""
    gids = ",".join(letter.replace(".", "0") for row in rows for letter in row)
    return f'<layer name="{name}" width="{len(rows[0])}" height="{len(rows)}" {keys}><data encoding="csv">{gids}</data></layer>'


def tileset(tiles="", keys=""):
    return f'<tileset firstgid="1" name="cave" tilewidth="32" tileheight="32" {keys}>{tiles}</tileset>'


def scene(*walls, **keys):
    """Foundry's. Each wall is its ends, in pixels, and its other keys."""
    listed = [{"c": ends, **more} for ends, more in walls]
    return json.dumps({"width": 1000, "height": 600, "grid": {"size": 100}, "padding": 0, "walls": listed} | keys)


def profile(sort, name, **values):
    listed = [{"name": key.replace("_", " "), "$text": str(value)} for key, value in values.items()]
    return {"name": name, "typeName": sort, "characteristics": listed}


def man(name, **changes):
    return profile(
        "Model", name, **{"M": 4, "WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "LD": 7} | changes
    )


def selection(name, *held, sort="upgrade", number=1, costs=None, **more):
    """What it holds are profiles and further selections."""
    return {
        "name": name,
        "type": sort,
        "number": number,
        "costs": [{"name": cost, "value": value} for cost, value in (costs or {}).items()],
        "profiles": [each for each in held if "typeName" in each],
        "selections": [each for each in held if "typeName" not in each],
        **more,
    }


def _roster(selections, keys):
    return {"name": "The Ravens", "id": 7, "forces": [{"forces": [{"selections": list(selections)}]}], **keys}


def new_recruit(*selections, **keys):
    return json.dumps({"roster": _roster(selections, keys)}, indent=1)


def _element(tag, keys):
    attributes = "".join(
        f" {k}={quoteattr(str(v))}" for k, v in keys.items() if k != "$text" and not isinstance(v, list)
    )
    lists = (
        f"<{key}>{''.join(_element(key.replace('ies', 'ys')[:-1], each) for each in value)}</{key}>"
        for key, value in keys.items()
        if isinstance(value, list)
    )
    return f"<{tag}{attributes}>{escape(keys.get('$text', ''))}{''.join(lists)}</{tag}>\n"


def ros(*selections, **keys):
    return _element("roster", _roster(selections, {"xmlns": "http://www.battlescribe.net/schema/rosterSchema", **keys}))


def zipped(data, name="list.ros"):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return file.getvalue()


HUT = uvtt(
    walls=[[(9, 2), (6, 2), (6, 8), (14, 8), (14, 2), (10.5, 2)]],
    objects=[[(12, 6), (13, 6), (13, 7), (12, 7), (12, 6)]],
    portals=[portal((9, 2), (10.5, 2)), portal((14, 4), (14, 5), closed=False)],
    lights=[(8, 5)],
    image=picture(),
)
YARD = tmx(
    '<tileset firstgid="1" source="gone.tsx"/>\n<group offsetx="16"><objectgroup name="Things" class="solid">\n'
    '<object x="32" y="32" width="64" height="32" rotation="10"><ellipse/></object>\n'
    '<object gid="2147483649" x="200" y="200" width="32" height="32"/>\n'
    '<object x="300" y="40"><polyline points="0,0 64,0 64,64"/></object>\n</objectgroup></group>'
)
CAVE = tmx(tileset() + tile_layer("Bottom", "11111", "12221", "12222", "11111") + tile_layer("Top", "...3"))
RAVENS = (
    selection(
        "Captain",
        man("Captain", WS="4 + 1", M="2d6"),
        selection(
            "Starting Equipment (Heroes)",
            selection("Sword", profile("H-t-h Weapon", "Sword", Str="As user"), costs={" gc": "10.0"}),
            selection("Moon blade", profile("HtH Weapon", "Moon blade", Str="As user +1")),
            selection("Gromril", profile("Armour", "Gromril", Armour_Save="4+")),
            selection("Rope & hook"),
        ),
        sort="model",
        costs={" gc": 60},
        customName="Wolf",
        rules=[{"name": "Fear"}, {"name": "Leader"}],
    ),
    selection(
        "Marksmen",
        man("Marksman", A=""),
        selection("Dart gun", profile("Ranged Weapon", "Dart gun", Range='8"', Str=2), number=2),
        sort="unit",
        number=2,
        costs={" gc": 50},
    ),
)
UNIT_LINE = profile("Unit", "Walker", M='5"', WS="3+", BS="3+", S=4, T=4, W=1, A=1, Ld=10, Save="4+")
HOST = (
    selection("Walkers", UNIT_LINE, selection("Gun", costs={"pts": 15}), costs={" PL": "6.0", "pts": 95}),
    selection("Walkers", UNIT_LINE, costs={" PL": 6, "pts": 90, "CP": 1}),
    selection("“Titan”", costs={" PL": 30, "pts": 600}, categories=[{"name": "Lord of War"}]),
    selection("Doctrine"),
)
SHEET = "Ma bande;;\n\nNom;Nombre;M;CC;CT;F;E;PV;I;A;Cd;Équipement;Coût (po);Notes\nÉloi;2;4;4;3;3;3;1;3;1;8;Épée, arc;12,5;x\n"
