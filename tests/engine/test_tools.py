"""What each tool does with a gesture."""

import numpy as np
import pytest

from hand import Hand
from lab import state
from particle_playground import Effect
from particle_playground.particles.presets import PRESETS
from particle_playground.studio.tools import TOOLS


@pytest.fixture
def hand():
    return Hand()


def extent(mask):
    rows, columns = np.nonzero(mask)
    return columns.min(), rows.min(), columns.max(), rows.max()


def fixtures(hand, kind):
    return [each for each in hand.world.plumbing.fixtures if each.kind == kind]


def test_a_stroke_made_in_one_jump_has_no_gaps(hand):
    hand.choose(material="stone", size=0)
    hand.drag((5, 10), (150, 70))
    assert hand.world.mask("stone")[:, 5:151].any(axis=0).all()


def test_holding_still_keeps_pouring_until_the_release(hand):
    hand.drag((80, 10), end=None)
    dab = hand.world.count("sand")
    hand.ask("step", 60)
    poured = hand.world.count("sand")
    hand.send(("release", 1))
    hand.ask("step", 30)
    assert poured > 4 * dab
    assert hand.world.count("sand") == poured


@pytest.mark.parametrize("material", ["sand", "water", "oil", "smoke", "fire"])
def test_loose_materials_go_round_what_is_there(hand, material):
    hand.world.fill("stone", 70, 40, 10, 10)
    hand.choose(material=material, size=20)
    hand.drag((75, 45))
    assert hand.world.count("stone") == 100
    assert hand.world.count(material) > 500


def test_replace_changes_only_what_the_stroke_began_on(hand):
    hand.world.fill("stone", 20, 40, 20, 10)
    hand.world.fill("wood", 40, 40, 20, 10)
    hand.choose(material="water", replace=True, size=30)
    hand.drag((25, 45), (55, 45))
    assert [hand.world.count(name) for name in ("stone", "wood", "water")] == [0, 200, 200]


@pytest.mark.parametrize(
    ("tool", "share"), [("rectangle", 1), ("ellipse", np.pi / 4), ("line", 1 / 41)]
)
def test_a_shape_is_only_a_preview_until_the_release(hand, tool, share):
    hand.choose(tool=tool, material="wood", size=0)
    hand.drag((100, 60), (20, 20), end=None)
    assert hand.world.count("wood") == 0
    assert len(hand.overlay["figures"]) == 1
    hand.send(("release", 1))
    assert extent(hand.world.mask("wood")) == (20, 20, 100, 60)
    assert hand.world.count("wood") == pytest.approx(81 * 41 * share, rel=0.05)
    assert not hand.overlay["figures"]


def test_a_cancelled_shape_draws_nothing(hand):
    hand.choose(tool="rectangle", material="wood")
    hand.drag((10, 10), (50, 50), end="cancel")
    assert hand.world.count("wood") == 0


def test_fill_stays_inside_an_outline(hand):
    hand.choose(tool="rectangle", material="stone", filled=False, size=1)
    hand.drag((10, 10), (31, 21))
    hand.choose(tool="fill", material="oil")
    hand.drag((15, 15))
    assert hand.world.count("oil") == 20 * 10


def test_the_eyedropper_hands_back_a_brush_even_within_one_frame(hand):
    hand.world.fill("glass", 10, 10, 5, 5)
    frame = hand.send(("set", "tool", "eyedropper"), ("press", 1, 12, 12), ("release", 1))
    assert (frame["values"]["tool"], frame["values"]["material"]) == ("brush", "glass")


def test_cut_and_paste_moves_cells_and_their_heat(hand):
    hand.world.fill("metal", 10, 10, 9, 9)
    hand.world.heat(14, 14, 20, 300)
    hand.choose(tool="select")
    hand.drag((10, 10), (18, 18))
    hand.act("Cut")
    hand.drag((104, 54))
    assert extent(hand.world.mask("metal")) == (100, 50, 108, 58)
    assert hand.world.temperature[54, 104] > 300


def test_the_heat_brushes_warm_and_chill_and_the_probe_reads_them(hand):
    hand.world.fill("stone", 0, 40, 160, 20)
    hand.choose(tool="warm")
    warm = hand.drag((30, 50))["probe"]
    hand.choose(tool="chill")
    cold = hand.drag((120, 50))["probe"]
    assert warm == {"material": "stone", "celsius": 42}
    assert cold == {"material": "stone", "celsius": 11}


def test_a_zone_blows_the_way_it_was_dragged_until_it_is_rubbed_out(hand):
    def speed():
        hand.world.system.pool.count = 0
        hand.world.emit(Effect(count=1, speed=0, gravity=0), 80, 50)
        hand.world.step(5)
        return hand.world.particles.vx[0]

    hand.choose(tool="blow")
    hand.drag((120, 50), (40, 50))
    assert speed() < -10
    hand.choose(tool="calm", zone__size=60)
    hand.drag((120, 50), (40, 50))
    assert speed() == 0


def test_a_rocket_bursts_where_the_drag_ended_or_higher_with_more_power():
    def burst_height(*points, **values):
        hand = Hand(160, 300)
        hand.choose(tool="launch", shell="ring", **values)
        hand.drag(*points)
        while not hand.world.props.flash:
            hand.world.step()
        return hand.world.props.flash.y

    assert burst_height((80, 290), (80, 150)) == pytest.approx(150, abs=6)
    assert burst_height((80, 290), power=1) + 100 < burst_height((80, 290), power=0.3)


def test_a_preset_sets_the_sliders_and_starts_and_a_second_choice_stops_it(hand):
    hand.choose(preset="fountain")
    hand.ask("step", 30)
    assert hand.values["effect.speed"] == PRESETS["fountain"].speed
    assert len(hand.world.particles) > 20
    hand.choose(preset="fountain")
    hand.ask("step", 600)
    assert len(hand.world.particles) == 0


def test_a_pinned_emitter_follows_the_sliders_moves_and_is_removed(hand):
    hand.choose(tool="pin")
    hand.drag((40, 40))
    hand.choose(effect__speed=33)
    hand.drag((41, 41), (90, 60))
    assert [(e.x, e.y, e.effect.speed) for e in hand.world.props.emitters] == [(90, 60, 33)]
    hand.drag((90, 60), (-20, 60))
    assert hand.world.props.emitters == []


def test_a_placed_source_is_selected_and_changed(hand):
    hand.choose(tool="source", source__rate=10)
    hand.drag((40, 20))
    hand.choose(tool="source", source__rate=50)
    hand.drag((100, 20))
    hand.drag((40, 20))
    assert hand.values["source.rate"] == 10
    hand.choose(source__rate=2.5, source__material="oil")
    sources = [(each.rate, each.material) for each in fixtures(hand, "source")]
    assert sources == [(2.5, "oil"), (50, "water")]


@pytest.mark.parametrize("by_dragging", [False, True])
def test_a_meter_is_carried_to_another_pipe_and_dropped_off_one(hand, by_dragging):
    def carry(start, end):
        for gesture in [(start, end)] if by_dragging else [(start,), (end,)]:
            hand.drag(*gesture)

    hand.choose(tool="pipe")
    hand.drag((10, 20), (150, 20))
    hand.drag((10, 70), (150, 70))
    hand.choose(tool="meter")
    hand.drag((80, 20))
    carry((80, 20), (50, 70))
    assert [(meter["x"], meter["y"]) for meter in hand.overlay["meters"]] == [(50, 70)]
    carry((50, 70), (80, 45))
    assert hand.overlay["meters"] == []


def test_a_meter_is_carried_with_any_tool_and_is_neither_lost_nor_doubled(hand):
    hand.world.place("pipe", 10, 20, to=(150, 20), radius=2)
    hand.world.place("meter", 80, 20)
    hand.drag((80, 20))
    hand.choose(tool="line", material="wood")
    hand.drag((40, 20))
    assert [meter.x for meter in fixtures(hand, "meter")] == [40]
    assert (hand.values["tool"], hand.world.count("sand")) == ("line", 0)
    hand.drag((40, 20))
    hand.act("Undo")
    hand.drag((120, 20))
    assert [meter.x for meter in fixtures(hand, "meter")] == [80]


def test_a_cancelled_line_leaves_nothing_to_undo(hand):
    hand.choose(tool="line")
    hand.drag((10, 10), (50, 50), end="cancel")
    assert not hand.values["can_undo"]


def test_nothing_happens_to_the_world_behind_the_sky(hand):
    hand.drag((80, 50))
    grains = hand.world.count("sand")
    hand.choose(space=True)
    hand.ask("step", 30)
    assert hand.act("Clear")["stats"]["particles"] == 0
    assert hand.world.count("sand") == grains > 0
    hand.act("Undo")
    assert (hand.values["space"], hand.world.count("sand")) == (False, 0)


def test_a_valve_answers_a_click_with_any_tool(hand):
    hand.choose(tool="pipe")
    hand.drag((10, 20), (150, 20))
    hand.choose(tool="valve")
    assert hand.drag((80, 60))["notices"] == ["A valve goes on a pipe."]
    hand.drag((80, 20))
    was_open = fixtures(hand, "valve")[0].open
    hand.choose(tool="brush")
    hand.drag((80, 20))
    assert fixtures(hand, "valve")[0].open is not was_open
    assert hand.world.count("sand") == 0


@pytest.mark.parametrize("tool", [name for name, tool in TOOLS.items() if tool.edits])
def test_one_gesture_is_one_step_to_undo_and_redo(hand, tool):
    hand.world.fill("stone", 0, 80, 160, 20)
    hand.world.place("pipe", 10, 50, to=(150, 50), radius=2)
    hand.world.wind_zone(0, 0, 160, 40)
    hand.world.fill("water", 60, 55, 10, 5)  # for Push
    hand.choose(tool="select")
    hand.drag((0, 70), (30, 99))
    hand.act("Copy")
    hand.choose(tool=tool)
    before = hand.world.save()
    hand.drag((40, 51), (70, 85), (90, 51), end=None)
    hand.send(("release", 1))
    after = hand.world.save()
    assert after != before
    hand.act("Undo")
    assert hand.world.save() == before
    assert not hand.values["can_undo"]
    hand.act("Redo")
    assert hand.world.save() == after


def test_a_refused_gesture_is_no_step_and_leaves_redo_alone(hand):
    hand.drag((40, 40))
    hand.act("Undo")
    hand.choose(tool="valve")
    assert hand.drag((80, 60))["notices"]
    assert (hand.values["can_undo"], hand.values["can_redo"]) == (False, True)


def test_clear_load_and_resize_are_undone(hand):
    hand.world.fill("wood", 10, 10, 30, 30)
    before = state(hand.world)
    for change in (
        lambda: hand.act("Clear"),
        lambda: hand.ask("load", Hand(40, 40).world.save()),
        lambda: hand.ask("resize", 320, 180),
    ):
        change()
        assert state(hand.world) != before
        hand.act("Undo")
        assert state(hand.world) == before
