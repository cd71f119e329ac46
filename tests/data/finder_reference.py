"""Stores what `transformers` gives for the cases of tests/finder/models_test.cpp: finder_reference.py MODELS

The tiny models' weights follow from their names and shapes, so only those are stored.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from transformers import Dinov2Config, Dinov2Model, PreTrainedModel, Sam2Config, Sam2Model

FOLDER = Path(__file__).parent
SAMPLES = 400


def noise(count: int, seed: int) -> np.ndarray:
    bits = (np.arange(count, dtype=np.uint32) + np.uint32(seed * 1000003)) * np.uint32(2654435761)
    bits = (bits ^ bits >> 15) * np.uint32(2246822519)
    return ((bits ^ bits >> 13) >> 8).astype("f4") / 2**23 - 1


def randomised(model: PreTrainedModel, folder: Path) -> tuple[PreTrainedModel, dict[str, list[int]]]:
    # Through a file, whose names for the weights are not the module's.
    model.save_pretrained(folder)
    state = {name: tensor.clone() for name, tensor in sorted(load_file(folder / "model.safetensors").items())}
    for seed, (name, tensor) in enumerate(state.items()):
        gain = tensor.dim() == 1 and not name.endswith("bias")
        scale = 0.5 if tensor.dim() == 1 or len(tensor) <= 4 else (3 * len(tensor) / tensor.numel()) ** 0.5
        tensor.copy_(torch.from_numpy(noise(tensor.numel(), seed) * scale + gain).view_as(tensor))
    save_file(state, folder / "model.safetensors")
    return type(model).from_pretrained(folder), {name: list(tensor.shape) for name, tensor in state.items()}


def photo(width: int, height: int) -> torch.Tensor:
    y, x = np.mgrid[:height, :width]
    disc = (3 * x - width) ** 2 + (3 * y - height) ** 2 < height**2 // 2
    colours = np.where(disc[..., None], [0.8, 0.3, 0.2], [0.2, 0.4, 0.6])
    colours = colours + 0.1 * noise(width * height * 3, 0).reshape(height, width, 3)
    return torch.from_numpy((colours - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]).permute(2, 0, 1)[None].float()


def run_sam(model: Sam2Model, side: int) -> list[torch.Tensor]:
    seen = []
    blocks = model.vision_encoder.backbone.blocks
    blocks[0].register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0]))
    for block in blocks:
        block.register_forward_hook(lambda _, inputs, result: seen.append(result))
    features = model.get_image_embeddings(photo(side, side))
    # The model moves each place half a pixel, and takes a box's corners as points of kinds 2 and 3.
    places = torch.tensor([[[[0.05, 0.1], [0.6, 0.55], [0.3, 0.35], [0.8, 0.2]]]]) * side - 0.5
    cues = {"image_embeddings": features, "input_points": places, "input_labels": torch.tensor([[[2, 3, 1, 0]]])}
    model.mask_decoder.dynamic_multimask_via_stability = False
    single = model(**cues, multimask_output=False)
    corrected = model(**cues, input_masks=single.pred_masks[0], multimask_output=False)
    for layer in model.mask_decoder.transformer.layers:
        layer.register_forward_hook(lambda _, inputs, result: seen.extend(result[:2]))
    three = model(**cues)
    masks = [*single.pred_masks[0, 0], *three.pred_masks[0, 0]]
    return [*seen, *masks, torch.cat([single.iou_scores, three.iou_scores], -1), corrected.pred_masks]


def run_dino(model: Dinov2Model, width: int, height: int) -> list[torch.Tensor]:
    result = model(photo(width, height), output_hidden_states=True)
    return [tokens.roll(-1, 1) for tokens in (*result.hidden_states, result.last_hidden_state)]


def tiny_sam() -> Sam2Model:
    widths = [16, 32, 64, 128]
    backbone = {
        "model_type": "sam2_hiera_det_model",
        "hidden_size": 16,
        "embed_dim_per_stage": widths,
        "blocks_per_stage": [1, 2, 3, 2],
        "window_size_per_stage": [8, 4, 4, 2],
        "global_attention_blocks": [5],
    }
    vision = {
        "backbone_config": backbone,
        "backbone_channel_list": widths[::-1],
        "backbone_feature_sizes": [[24, 24], [12, 12], [6, 6]],
        "fpn_hidden_size": 128,
    }
    decoder = {"hidden_size": 128, "mlp_dim": 80, "num_attention_heads": 4, "iou_head_hidden_dim": 128}
    prompts = {"hidden_size": 128, "image_size": 96}
    return Sam2Model(Sam2Config(vision_config=vision, prompt_encoder_config=prompts, mask_decoder_config=decoder))


def main(models: Path) -> None:
    tiny_dino = Dinov2Config(hidden_size=48, num_hidden_layers=2, num_attention_heads=3, image_size=70, patch_size=14)
    shapes = {}
    with TemporaryDirectory() as scratch:
        sam, shapes["sam"] = randomised(tiny_sam(), Path(scratch, "sam"))
        dino, shapes["dino"] = randomised(Dinov2Model(tiny_dino), Path(scratch, "dino"))
    (FOLDER / "finder_shapes.json").write_text(json.dumps(shapes, separators=(",", ":")) + "\n")
    results = {
        "tiny sam": run_sam(sam, 96),
        "tiny dino": run_dino(dino, 126, 84),
        "sam": run_sam(Sam2Model.from_pretrained(models / "sam2.1-hiera-tiny"), 1024),
        "dino": run_dino(Dinov2Model.from_pretrained(models / "dinov2-small"), 350, 252),
    }
    spread = torch.arange(SAMPLES) * 15485863
    samples = {name: [layer.flatten()[spread % layer.numel()] for layer in layers] for name, layers in results.items()}
    save_file({name: torch.stack(rows) for name, rows in samples.items()}, FOLDER / "finder_layers.safetensors")


if __name__ == "__main__":
    torch.set_grad_enabled(False)
    main(Path(sys.argv[1]))
