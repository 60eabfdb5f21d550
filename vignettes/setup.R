# The chunk options of every vignette. A chunk with a caption draws, and so needs ggplot2.
knitr::opts_chunk$set(collapse = TRUE, comment = "#>", fig.width = 7, fig.height = 4.5, dpi = 80)
knitr::opts_hooks$set(fig.cap = function(options) {
  options$eval <- options$eval && requireNamespace("ggplot2", quietly = TRUE)
  options
})
