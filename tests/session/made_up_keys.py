"""A key of each vendor's format. They are put together here so that no scanner flags this file."""

import random
import re
import string

ALPHABETS = {
    "a": string.ascii_letters + string.digits,
    "u": string.ascii_letters + string.digits + "_-",
    "b": string.ascii_letters + string.digits + "+/",
    "h": "0123456789abcdef",
    "C": string.ascii_uppercase + "234567",
    "l": string.ascii_letters,
    "d": string.digits,
}
UUID = "{h8}-{h4}-{h4}-{h4}-{h12}"
# `{h32}` is 32 characters of the alphabet h.
FORMATS = f"""
    A3-{{C6}}-{{C11}}-{{C5}}-{{C5}}-{{C5}} HRKU-{UUID} s-s4t2ud-{{h64}}
""".split()
FORMATS += """
    ops_eyJ{b300} p8e-{a32} AGE-SECRET-KEY-1{C58} sk-{a48} gsk_{a52} xai-{a80} hf_{l34} pplx-{a48}
    sk-ant-api03-{u95} sk-proj-{u156} sk-or-v1-{h64} pat{a14}.{h64} LTAI{a20} ATATT3{u186}
    AKIA{C16} ASIA{C16} ABSK{b120} {a3}8Q~{u34} v1.0-{h24}-{h146} dapi{h32} dop_v1_{h64}
    dckr_pat_{u27} dp.st.prd.{a43} dt0c01.{C24}.{C64} EAAM{a150} FLWSECK_TEST-{h32}-X fo1_{u43}
    fm2_{b200} ghp_{a36} ghs_{a36} ghs_{d6}_eyJ{u30}.eyJ{u90}.{u86} github_pat_{a22}_{a59}
    glpat-{a20} glptt-{h40} GR1348941{a20} AIza{u35} GOCSPX-{u28} ya29.{u160} glsa_{a32}_{h8}
    glc_{b80} pat.{a22}.{h24}.{a20} hvs.{u95} s.{a24} atlasv1.{a67} AKCp{a69}
    eyJ{u33}.eyJ{u120}.{u43} NRAK-{C27} npm_{a36} duffel_live_{u43} EZAK{a54} sq0atp-{a22}
    EAAA{u60} pscale_tkn_{u43} pypi-AgE{u150} rubygems_{h48} SG.{u22}.{u43} sntryu_{h64}
    lin_api_{a40} ntn_{d11}{a35} sbp_{h40} pul-{h40} PMAK-{h24}-{h34} xkeysib-{h64}-{a16}
    shippo_live_{h40} shpat_{h32} xoxb-{d12}-{d13}-{a24} sk_live_{a24} whsec_{a32}
    xapp-1-{C11}-{d13}-{h64} SK{h32} hooks.slack.com/services/T{C8}/B{C10}/{a24}
    discord.com/api/webhooks/{d18}/{u68} webhook.office.com/webhookb2/{h32}@{h32}/Hook/{h32}/{h32}
""".split()


def made_up(form, seed=0):
    pick = random.Random(f"{form}{seed}").choices
    return re.sub(r"\{(\w)(\d+)\}", lambda m: "".join(pick(ALPHABETS[m[1]], k=int(m[2]))), form)
