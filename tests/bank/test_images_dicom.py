import numpy as np
import pydicom
import pytest
from pictures import sent, sent_bytes

from neuroboard_eval.bank.images import open_picture
from neuroboard_eval.errors import UserError

# Air, the window's lower edge, its centre, its upper edge and bone, stored as HU + 1024.
HEAD = np.array([[24, 1024, 1064, 1103, 2024]], dtype=np.uint16)
RESCALE = {"RescaleSlope": 1, "RescaleIntercept": -1024}
BRAIN = {"WindowCenter": [40, 600], "WindowWidth": [80, 2000]}


def dataset(**tags):
    made = pydicom.Dataset()
    made.update(tags)
    return made


@pytest.fixture
def scan(tmp_path):
    def opened(values=HEAD, kind="MONOCHROME2", preamble=True, **tags):
        made = dataset(PatientName="DOE^JANE", SOPClassUID=pydicom.uid.CTImageStorage, **tags)
        made.set_pixel_data(values, kind, values.itemsize * 8)
        if not preamble:
            del made.file_meta
        made.save_as(tmp_path / "IM0001", enforce_file_format=preamble, implicit_vr=not preamble)
        return open_picture(tmp_path / "IM0001")

    return opened


def levels(picture):
    return np.asarray(sent(picture))[0].tolist()


@pytest.mark.parametrize("preamble", [True, False])
def test_rescale_and_the_first_window_apply_and_no_tag_is_sent(scan, preamble):
    picture = scan(preamble=preamble, **RESCALE, **BRAIN)
    assert levels(picture) == [0, 0, 129, 255, 255]
    assert b"DOE" not in sent_bytes(picture)


def test_monochrome1_is_inverted_after_the_window_and_only_once(scan):
    for shape in ({}, {"PresentationLUTShape": "INVERSE"}):
        assert levels(scan(kind="MONOCHROME1", **RESCALE, **BRAIN, **shape)) == [
            255,
            255,
            126,
            0,
            0,
        ]


def test_enhanced_files_keep_their_window_in_groups(scan):
    shared = dataset(
        PixelValueTransformationSequence=[dataset(**RESCALE)],
        FrameVOILUTSequence=[dataset(**BRAIN)],
    )
    assert levels(scan(SharedFunctionalGroupsSequence=[shared])) == [0, 0, 129, 255, 255]


def test_with_no_window_the_values_in_use_fill_the_range(scan):
    values = np.array([[-2000, 100, 150, 300]], dtype=np.int16)
    assert levels(scan(values, PixelPaddingValue=-2000)) == [0, 0, 64, 255]


def test_colour_is_kept(scan):
    assert levels(scan(np.array([[[200, 10, 30]]], dtype=np.uint8), "RGB")) == [[200, 10, 30]]


def test_oblong_pixels_are_made_square(scan):
    assert sent(scan(PixelSpacing=[3, 1])).size == (5, 3)


def test_a_picture_that_names_its_patient_is_refused(scan):
    with pytest.raises(UserError, match="identifies the patient"):
        scan(BurnedInAnnotation="YES")
