"""Every public name."""

from pypsych.analyses.alpha import alpha
from pypsych.analyses.basics import dataset, eigen, r_print
from pypsych.analyses.biplot import biplot
from pypsych.analyses.comparing import fa_sort, factor_congruence
from pypsych.analyses.corplot import corPlot
from pypsych.analyses.correlations import cor, cor_smooth, corr_test, lowerCor
from pypsych.analyses.describe import describe
from pypsych.analyses.diagram import fa_diagram
from pypsych.analyses.fa import fa
from pypsych.analyses.keying import reverse_code
from pypsych.analyses.omega import omega
from pypsych.analyses.ordinal import mixedCor, polychoric, tetrachoric
from pypsych.analyses.pairs import pairs_panels
from pypsych.analyses.parallel import fa_parallel, scree
from pypsych.analyses.principal import principal
from pypsych.analyses.retention import retention
from pypsych.analyses.scores import factor_scores, predict, sum_scores
from pypsych.analyses.screening import KMO, cortest_bartlett, smc
from pypsych.analyses.vss import nfactors, vss
from pypsych.crosscheck import check
from pypsych.errors import InputError, PsychWarning
from pypsych.rbase.random import set_seed
from pypsych.readers import read_data
from pypsych.reporting import report
from pypsych.settings import options

__all__ = [
    "KMO",
    "VSS",
    "InputError",
    "PsychWarning",
    "alpha",
    "biplot",
    "check",
    "cor",
    "corPlot",
    "cor_plot",
    "cor_smooth",
    "corr_test",
    "cortest_bartlett",
    "dataset",
    "describe",
    "eigen",
    "fa",
    "fa_congruence",
    "fa_diagram",
    "fa_parallel",
    "fa_sort",
    "factor_congruence",
    "factor_scores",
    "lowerCor",
    "mixedCor",
    "nfactors",
    "omega",
    "options",
    "pairs_panels",
    "pca",
    "polychoric",
    "predict",
    "principal",
    "r_print",
    "read_data",
    "report",
    "retention",
    "reverse_code",
    "scree",
    "set_seed",
    "smc",
    "sum_scores",
    "tetrachoric",
    "vss",
]

# So that these also work as R spells them.
vars(fa).update(parallel=fa_parallel, sort=fa_sort, diagram=fa_diagram)
# psych's other names for these.
pca, VSS, fa_congruence, cor_plot = principal, vss, factor_congruence, corPlot
