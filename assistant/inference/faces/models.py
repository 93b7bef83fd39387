"""The catalogue's entries for finding a face and reading its expression."""

from dataclasses import dataclass

from assistant.inference.model import HubFile, Model


@dataclass(frozen=True, kw_only=True)
class ExpressionModel(Model):
    """A model that scores a face for each label. It takes 1 × channels × side × side, from -1 to 1."""

    side: int
    is_grey: bool  # or else red, green and blue
    labels: tuple[str, ...]
    # Where the eyes, the nose and the corners of the mouth must lie. Without them, a square is cut out.
    landmarks: tuple[tuple[float, float], ...] = ()


# The next two name no fixed revision: their checksums pin them.
FACE_DETECTOR = Model(
    id="yunet",
    title="The face detector",
    about="YuNet, for emotion signals from the camera.",
    repository="opencv/face_detection_yunet",
    revision="main",
    files=(
        HubFile(
            "face_detection_yunet_2023mar.onnx",
            232_589,
            "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4",
        ),
    ),
    installed_as="face_detection_yunet_2023mar.onnx",
    memory_needed=0,
)
MOBILEFACENET = ExpressionModel(
    id="expression",
    title="The expression model",
    about="MobileFaceNet, for emotion signals from the camera.",
    repository="opencv/facial_expression_recognition",
    revision="main",
    files=(
        HubFile(
            "facial_expression_recognition_mobilefacenet_2022july.onnx",
            4_791_892,
            "4f61307602fc089ce20488a31d4e4614e3c9753a7d6c41578c854858b183e1a9",
        ),
    ),
    installed_as="facial_expression_recognition_mobilefacenet_2022july.onnx",
    memory_needed=0,
    side=112,
    is_grey=False,
    labels=("angry", "disgust", "fear", "happy", "neutral", "sad", "surprise"),
    landmarks=((38.29, 51.70), (73.53, 51.50), (56.03, 71.74), (41.55, 92.37), (70.73, 92.20)),
)
MINI_XCEPTION = ExpressionModel(
    id="mini-xception",
    title="A small expression model",
    about="mini-Xception, for tests. It is installed from a file.",
    repository="",
    revision="",
    files=(
        HubFile(
            "mini_xception.onnx", 242_318, "a866ec70c617090bbb28bc685c2747be10b37f310d9fab7d4498da037288715b"
        ),
    ),
    installed_as="mini_xception.onnx",
    memory_needed=0,
    side=64,
    is_grey=True,
    labels=("angry", "disgust", "fear", "happy", "sad", "surprise", "neutral"),
)
EXPRESSION_MODELS = (MOBILEFACENET, MINI_XCEPTION)  # best first
FACE_MODELS = (FACE_DETECTOR, *EXPRESSION_MODELS)
