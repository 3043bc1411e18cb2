"""Tests the installed wheel. `tests/run bindings` sets THRONG_TAPE, THRONG_TAPE_HASH and THRONG_PROGRAM."""

import dataclasses
import multiprocessing
import os
import pickle
import subprocess
import sys
import tempfile
import threading
import unittest
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import throng

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 120  # seconds, after which something has hung


def records() -> Iterator[bytes]:
    with open(os.environ["THRONG_TAPE"], "rb") as tape:
        while length := tape.read(4):
            yield tape.read(int.from_bytes(length, "little"))


def give_again(commander, command):
    """Calls the method of a decoded command, as a user would."""
    units, value = [] if command.units is None else [command.units], command.value
    method = getattr(commander, command.kind.name.lower())
    if dataclasses.is_dataclass(value) and type(value).__name__.endswith("Def"):
        return method(*units, **vars(value))
    return method(*units, *([] if value is None else [value]))


def marching_world(count=50, side=64, **definition):
    world = throng.World(width=side, height=side, **definition)
    army = world.spawn(count=count, area=(1, 1, side / 2, side / 2), user_data=2**63).units
    world.move(army, (side - 8, side - 8))
    return world, army


def hash_after_a_march(_=None):
    world, _army = marching_world(5000, 256, host=throng.Host(thread_count=2))
    for _ in range(5):
        world.step()
    return world.hash()


class Commands(unittest.TestCase):
    def test_the_tape_reaches_the_hash_of_c_both_as_bytes_and_through_the_methods(self):
        snapshot, *rest = records()
        worlds, kinds = [throng.World.from_snapshot(snapshot) for _ in range(2)], set()
        for record in rest:
            if not record:
                for world in worlds:
                    world.step()
                continue
            command = throng.decode(record)
            kinds.add(command.kind)
            worlds[0].apply(record)
            give_again(worlds[1], command)
            self.assertEqual(give_again(throng.encode, command), record)
        self.assertEqual([world.hash() for world in worlds], [int(os.environ["THRONG_TAPE_HASH"])] * 2)
        self.assertEqual(kinds, set(throng.CommandKind))

    def test_definitions_start_from_the_defaults_of_the_library(self):
        world = throng.World()
        unit = world.spawn(throng.UnitDef(team=3), points=[(5, 6)]).units[0]
        world.set_alliance(3, other_team=1)
        self.assertEqual(world.get_unit(unit).def_, throng.UnitDef(radius=0.5, speed=4, mass=1, team=3))
        self.assertTrue(world.are_allied(1, 3))

    def test_orders_take_arrays_and_end_in_events(self):
        world, army = marching_world(4)
        goals = np.array([[10, 40], [20, 40], [30, 40], [40, 40]], np.float64)
        order = world.order(army[::-1], throng.OrderKind.MOVE_EACH, points=goals).order
        events = []
        for _ in range(400):
            world.step()
            events += [(event.reason, event.user_data) for event in world.get_events() if event.order == order]
        self.assertEqual(events, [(throng.EndReason.ARRIVED, 2**63)] * 4)
        np.testing.assert_allclose([world.get_unit(unit).position for unit in army[::-1]], goals, atol=0.5)

    def test_rolling_back_returns_to_a_point_and_drops_the_later_ones(self):
        world, _ = marching_world()
        point, before = world.keep_restore_point(), world.hash()
        world.step()
        later = world.keep_restore_point()
        world.roll_back(point)
        self.assertEqual(world.hash(), before)
        self.assertRaises(throng.ThrongError, world.roll_back, later)
        self.assertEqual([world.drop_restore_point(each) for each in (later, point)], [False, True])
        with self.assertRaises(KeyError), world.trial():
            world.build((30, 30, 4, 4))
            world.step()
            raise KeyError
        self.assertEqual(world.hash(), before)

    def test_a_trial_cannot_go_back_past_its_start(self):
        world, _ = marching_world()
        snapshot, earlier = world.snapshot(), world.keep_restore_point()
        world.step()
        before = world.hash()
        with world.trial():
            world.step()
            self.assertRaisesRegex(ValueError, "trial", world.roll_back, earlier)
            self.assertRaisesRegex(ValueError, "trial", world.restore, snapshot)
            inner = world.keep_restore_point()
            with world.trial():
                world.step()
            world.roll_back(inner)
        self.assertEqual(world.hash(), before)
        for wrong in (snapshot, None):
            self.assertRaisesRegex(TypeError, "^expected .{1,80}$", world.roll_back, wrong)

    def test_a_refusal_has_the_message_of_the_library(self):
        world, army = marching_world()
        with self.assertRaisesRegex(throng.ThrongError, "team must be from 0 to 63.*out of range") as caught:
            world.set_team(army, 64)
        self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).result, throng.Result.INVALID_ARGUMENT)
        world.remove(army[0])
        self.assertRaisesRegex(throng.ThrongError, "no longer exists", world.get_unit, army[0])
        self.assertRaisesRegex(throng.ThrongError, "damaged", world.restore, world.snapshot()[:-9])
        self.assertRaisesRegex(throng.ThrongError, "limit", throng.World, width=throng.MAX_MAP_SIDE + 1)

    def test_values_that_do_not_fit_change_nothing(self):
        world, army = marching_world()
        before = world.hash()
        self.assertRaises(OverflowError, world.set_team, army, 2**32 + 1)
        self.assertRaises(ValueError, world.remove, [(0, 1, 1)])
        self.assertRaises(ValueError, world.remove, [(0.5, 1)])
        self.assertRaises(ValueError, world.move, army, (1, 2, 3))
        self.assertRaises(TypeError, world.move, army, (1, 2), pionts=[(3, 4)])
        self.assertRaises(TypeError, world.spawn, {"radius": 1})
        self.assertRaises(ValueError, throng.World, width=8, height=4, costs=np.zeros((8, 4)))
        self.assertRaises(ValueError, world.read_units, "position")
        self.assertEqual(world.hash(), before)


class Queries(unittest.TestCase):
    def test_a_bulk_read_agrees_with_each_unit_and_outlasts_the_world(self):
        world, army = marching_world()
        world.hide(army[0])
        world.step()
        units = world.read_units()
        states = [world.get_unit(unit) for unit in units.ids]
        self.assertFalse(hasattr(world.read_units("ids"), "positions"))
        world.close()
        self.assertEqual((units.positions.shape, units.positions.dtype), ((49, 2), np.float32))
        np.testing.assert_array_equal(units.positions, [state.position for state in states])
        np.testing.assert_array_equal(units.activities, [state.activity for state in states])
        np.testing.assert_array_equal(units.user_data, [2**63] * 49)
        self.assertEqual(throng.World().read_units("positions").positions.shape, (0, 2))

    def test_a_view_follows_steps_and_changes_of_number(self):
        world, army = marching_world()
        first = world.view_units("positions").positions
        world.step()
        self.assertIs(world.view_units("positions").positions, first)
        for change in (world.step, lambda: world.remove(army[:9]), lambda: world.spawn(points=[(50, 5)] * 30)):
            change()
            np.testing.assert_array_equal(world.view_units("positions").positions, world.read_units().positions)

    def test_questions_about_the_ground(self):
        costs = np.zeros((16, 32), np.uint8)
        costs[:12, 16] = throng.BLOCKED
        world = throng.World(width=32, height=16, costs=costs)
        path = world.find_path(throng.PathQuery((4, 4), (28, 4)))
        np.testing.assert_allclose(path.points, [(4, 4), (16, 12), (17, 12), (28, 4)], atol=0.01)
        self.assertEqual((world.get_cell(16, 3).cost, world.get_cell(3, 3).blocked), (throng.BLOCKED, False))
        self.assertEqual(world.raycast((4, 4), (28, 4)).point, (16, 4))
        gate = world.build((16, 12, 1, 4)).building
        self.assertEqual([world.get_building(each) for each in world.list_buildings()], [(16, 12, 1, 4)])
        self.assertIs(world.check_reachable((4, 4), (28, 4), 0.5), throng.PathStatus.CUT_OFF)
        world.demolish(gate)
        closing = throng.BuildingDef((16, 12, 1, 4), keep_open=[throng.Route((4, 4), (28, 4))])
        self.assertIs(world.check_build(closing), throng.Result.WOULD_CUT_OFF)

    def test_surfaces_classes_links_and_decks(self):
        surfaces = np.zeros((16, 32), np.uint8)
        surfaces[:, 14:18] = 1
        world, across = throng.World(width=32, height=16, surfaces=surfaces), throng.PathQuery((4, 4), (28, 4))
        world.set_class(1, costs=[0, 8])
        self.assertEqual(world.get_class(1).costs[:3], (0, 8, throng.BLOCKED))
        wading = dataclasses.replace(across, walker=throng.Walker(movement_class=1))
        self.assertEqual([world.query_straight(each) for each in (across, wading)], [False, True])
        link = world.add_link((12, 4), to=(20, 4)).link
        self.assertIn(link, [step.link for step in world.find_path(across).steps])
        world.add_deck((12, 8, 8, 4), ends=throng.Side.LEFT | throng.Side.RIGHT)
        upwards = throng.PathQuery((4, 4), (16, 10), walker=throng.Walker(to_level=1))
        self.assertEqual(world.query_nearest(upwards), ((16, 10), 1))

    def test_a_polygon_is_read_back_and_cannot_overflow_its_count(self):
        world, corners = throng.World(), [(10, 10), (20, 12), (14, 19)]
        state = world.get_building_state(world.build(polygon=corners, open_to=2).building)
        self.assertEqual((sorted(map(tuple, state.polygon)), state.open_to), (sorted(corners), 2))
        self.assertRaises(OverflowError, world.build, polygon=corners + corners[:1] * 256)

    def test_searches_for_units(self):
        world = throng.World()
        ours = world.spawn(points=[(5, 5), (20, 5)]).units
        theirs = world.spawn(throng.UnitDef(team=1), points=[(7, 5)]).units
        np.testing.assert_array_equal(world.units_in_circle((6, 5), 2), [ours[0], theirs[0]])
        np.testing.assert_array_equal(world.units_in_area((0, 0, 9, 9), throng.UnitFilter(teams=2)), theirs)
        np.testing.assert_array_equal(world.nearest_units([(19, 5), (50, 50)], 5), [ours[1], (0, 0)])

    def test_overlays_come_as_shapes(self):
        world, _ = marching_world()
        world.set_cost((2, 2, 4, 4), value=100)
        world.build((40, 10, 5, 5))
        drawing = world.draw_debug(throng.Overlay.MESH | throng.Overlay.COSTS)
        self.assertIn((45, 15), [end for segment in drawing.segments for end in segment[:2]])
        self.assertEqual(sum(np.count_nonzero(colours >> 24) for _, colours in drawing.images), 16)


class Lifetimes(unittest.TestCase):
    def test_a_closed_world_raises(self):
        world, army = marching_world()
        with world:
            world.find_path(throng.PathQuery())
        world.close()
        for use in (world.step, world.hash, world.snapshot, world.read_units, lambda: world.remove(army)):
            self.assertRaisesRegex(ValueError, "closed", use)

    def test_threads_take_turns_until_one_closes_the_world(self):
        world, army = marching_world(2000, 128)

        def use(number):
            with self.assertRaisesRegex(ValueError, "closed"):
                while number > 0 or world.tick < 60:
                    world.step()
                    world.move(army, (20 * number, 100))
                    self.assertEqual(len(world.read_units("ids").ids), len(army))
                world.close()
                world.step()

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(use, range(4)))

    def test_other_threads_run_during_a_step(self):
        world, _ = marching_world(2000, 128)
        go, ran = threading.Event(), threading.Event()
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)  # so the other thread gets the GIL only if this one lets go of it
        threading.Thread(target=lambda: go.wait() and ran.set()).start()
        go.set()
        for _ in range(2000):
            if not ran.is_set():
                world.step()
        self.assertTrue(ran.is_set())

    def test_a_forked_child_steps_after_its_parent_used_threads(self):
        expected = hash_after_a_march()
        with multiprocessing.get_context("fork").Pool(2) as pool:
            self.assertEqual(pool.map_async(hash_after_a_march, range(2)).get(PATIENCE), [expected] * 2)

    def test_a_pickled_world_goes_on_alike(self):
        world, _ = marching_world()
        twin = pickle.loads(pickle.dumps(world))
        world.step()
        self.assertNotEqual(twin.hash(), world.hash())
        twin.step()
        self.assertEqual(twin.hash_parts(), world.hash_parts())


class Files(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_a_map_loads(self):
        path = self.folder / "yard.map"
        path.write_text("type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")
        level = throng.load_map(path)
        np.testing.assert_array_equal(level.costs, [[0, throng.BLOCKED, 0], [0, 0, 0]])
        self.assertTrue(throng.World(width=level.width, height=level.height, costs=level.costs).get_cell(1, 0).blocked)
        self.assertRaisesRegex(throng.FileError, "absent.map", throng.load_map, self.folder / "absent.map")

    def test_a_level_has_places_and_takes_options(self):
        path = ROOT / "scenarios/levels/valley.json"
        self.assertTrue(all(place.name for place in throng.load_map(path).places))
        self.assertGreater(len(throng.load_map(path).places), 0)
        self.assertRaisesRegex(throng.FileError, "Moat", throng.load_map, path, layers=["Moat"])

    def test_the_program_plays_a_replay_to_the_same_hash(self):
        world, army = marching_world()
        with world.record(self.folder / "march.replay", "A march") as recording:
            self.assertRaisesRegex(ValueError, "recorded", world.restore, world.snapshot())
            self.assertRaisesRegex(ValueError, "recorded", world.roll_back, world.keep_restore_point())
            self.assertRaisesRegex(ValueError, "recorded", world.record, self.folder / "second.replay")
            for tick in range(40):
                world.move(army[tick], (50, 10))
                world.step()
        command = [os.environ["THRONG_PROGRAM"], "replay", self.folder / "march.replay"]
        self.assertIn(f"{world.hash():016x}", subprocess.check_output(command, text=True))
        world.close()
        recording.close()

    def test_a_replay_is_whole_after_an_exit_that_collects_nothing(self):
        script = "import ctypes, throng; w = throng.World(); w.record('left.replay'); w.step()"
        leak = "print(f'{w.hash():016x}'); ctypes.pythonapi.Py_IncRef(ctypes.py_object(w))"
        reached = subprocess.check_output([sys.executable, "-c", f"{script}; {leak}"], cwd=self.folder, text=True)
        command = [os.environ["THRONG_PROGRAM"], "replay", self.folder / "left.replay"]
        self.assertIn(reached, subprocess.check_output(command, text=True))

    def test_a_save_loads(self):
        world, _ = marching_world()
        world.step()
        world.save(self.folder / "march.save")
        self.assertEqual(throng.World.load(self.folder / "march.save").hash(), world.hash())
        self.assertRaisesRegex(throng.FileError, "nowhere", world.save, self.folder / "nowhere/march.save")


if __name__ == "__main__":
    unittest.main()
