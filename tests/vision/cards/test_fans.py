from random import Random

from sample_videos.simulator.geier.fans import fanned_photo
from sample_videos.simulator.geier.photos import any_print
from sample_videos.simulator.geier.typeface import held_out_fonts


def test_many_fanned_numerals_lie_on_each_side_of_legible():
    photos = [fanned_photo(Random(seed), held_out_fonts(), (384, 384), 80, any_print) for seed in range(4)]
    numerals = [numeral for photo in photos for numeral in photo.numerals]
    grazed = [numeral for numeral in numerals if 0.4 < numeral.least_shown < 0.95]
    legible = sum(numeral.legible for numeral in grazed)
    assert min(legible, len(grazed) - legible) > 0.1 * len(numerals)
