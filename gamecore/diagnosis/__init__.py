"""Why an answer is wrong. Diagnosis explains a failure, and never decides a mark."""
